import type { Layout } from '#shared/domain/layout';
import { clamp } from 'es-toolkit';
import type { Cursor } from './unitLabel';

export const firstSentenceOf = (layout: Layout, paragraph: number): number =>
  layout.slice(0, paragraph).flat().length;

export function paragraphAt(layout: Layout, { kind, index }: Cursor): number {
  if (kind === 'paragraph') return index;
  let reached = 0;
  return layout.findIndex((sentences) => (reached += sentences.length) > index);
}

export function stepped(layout: Layout, { kind, index }: Cursor, by: number): Cursor {
  const units = kind === 'sentence' ? layout.flat().length : layout.length;
  return { kind, index: clamp(index + by, 0, Math.max(0, units - 1)) };
}

/** Up and Down step, Left goes out to the paragraph and Right back in to its sentences. */
export function moved(layout: Layout, cursor: Cursor, key: string): Cursor | undefined {
  if (key === 'ArrowUp' || key === 'ArrowDown')
    return stepped(layout, cursor, key === 'ArrowUp' ? -1 : 1);
  if (key === 'ArrowLeft') return { kind: 'paragraph', index: paragraphAt(layout, cursor) };
  if (key !== 'ArrowRight') return undefined;
  if (cursor.kind === 'sentence') return cursor;
  return { kind: 'sentence', index: firstSentenceOf(layout, cursor.index) };
}
