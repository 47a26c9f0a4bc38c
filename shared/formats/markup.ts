import { escape } from 'es-toolkit';

/** Markup, as against text. `markup` escapes everything that is not. */
export class Markup {
  constructor(readonly source: string) {}
}
type Content = Markup | string | number | false | undefined | Content[];

export function render(content: Content): string {
  if (Array.isArray(content)) return content.map(render).join('');
  if (content instanceof Markup) return content.source;
  return content === false || content === undefined ? '' : escape(String(content));
}

export const markup = (parts: TemplateStringsArray, ...contents: Content[]) =>
  new Markup(parts.map((part, at) => part + render(contents[at])).join(''));
