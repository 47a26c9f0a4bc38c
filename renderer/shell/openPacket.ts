import type { OpenedPacket } from '#shared/api/packets';
import type { InputOf } from '#shared/api/table';
import { count, listOf } from '#shared/domain/words';
import { fileInputs } from '../client/files';
import { call, session } from '../client/session.svelte';
import { attempt, toasts } from '../client/toasts.svelte';
import { outbox } from '../screens/annotate/outbox.svelte';
import { navigation } from './navigation.svelte';
import { unsaved } from './unsaved';

function describe({ outcome, added, withdrawn, toRescore, hasNewGuidelines }: OpenedPacket) {
  if (outcome === 'created') return `Your packet has ${count(added, 'essay')} to read.`;
  if (outcome === 'older') return 'You have opened a newer packet before, so nothing has changed.';
  const news = [
    added && `${count(added, 'essay')} added`,
    withdrawn && `${count(withdrawn, 'essay')} withdrawn`,
    toRescore && `${count(toRescore, 'essay')} to score again on a changed scale`,
    hasNewGuidelines && 'new guidelines',
  ].filter((part) => typeof part === 'string');
  return news.length
    ? `Your packet is up to date: ${listOf(news)}. Your work is kept.`
    : 'Your packet is up to date, and your work is kept.';
}

/** Opens a packet, and leaves its reader in Annotate. */
export async function openPacket(file: InputOf<'packets.open'>['file']): Promise<void> {
  if (!unsaved.allowsLeaving()) return;
  await outbox.emptied();
  const before = session.caller.project;
  const opened = await call('packets.open', { file });
  await session.refresh();
  session.person = opened.reader;
  // Another project gets a new shell, which starts there by itself.
  if (session.caller.project === before) navigation.start('annotate');
  toasts.show(describe(opened));
}

export const openChosenPacket = (files: File[]) =>
  attempt(fileInputs(files).then(([file]) => openPacket(file)));
