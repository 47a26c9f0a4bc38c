import { escape } from 'es-toolkit';
import { Marked } from 'marked';
import { UserError } from '../../domain/errors';
import { LIMITS, tooLong } from '../limits';
import { htmlText } from './html';
import type { Extracted } from './markup';

const markdown = new Marked({
  // Whether a line break ends a paragraph is decided as it is for plain text.
  breaks: true,
  renderer: {
    // A tag that a student typed is part of what they wrote.
    html({ text, block }) {
      if (/^<br ?\/?>\s*$/i.test(text)) return '<br>';
      if (text.startsWith('<!--')) return '';
      return block ? `<pre>${escape(text)}</pre>` : escape(text);
    },
    text: (token) => ('escaped' in token && token.escaped ? escape(token.text) : false),
  },
});

/** The text of a Markdown file without its marks. */
export function markdownText(name: string, source: string): Extracted {
  if (source.length > LIMITS.essayCharacters) throw tooLong(name);
  let html;
  try {
    html = markdown.parse(source, { async: false });
  } catch {
    throw new UserError(`${name} is nested too deeply to read as Markdown. Save it as plain text.`);
  }
  return htmlText(name, html);
}
