import { hasCommandKey, isTaken } from '../../client/keys';
import { labelTyped } from '../../client/project';
import { session } from '../../client/session.svelte';
import { moved } from '../../components/cursor';
import { isScoreKey, ScoreKeys } from '../../components/scoreKeys';
import type { ReadersDesk } from './desk.svelte';

/** What can be opened beside or over the essay. */
export type Extra = 'keys' | 'code' | 'flag' | 'guidelines' | 'anchors' | 'note';

const EXTRA_KEYS: Record<string, Extra> = {
  '?': 'keys',
  '-': 'code',
  '!': 'flag',
  '=': 'anchors',
  '/': 'note',
};

export function shortcuts(desk: ReadersDesk, open: (extra: Extra) => void) {
  const scoreKeys = new ScoreKeys();

  function typeScore(event: KeyboardEvent): void {
    const trait = desk.traits[desk.activeTrait]?.key;
    if (!trait) return;
    const { key, scales } = desk.reading!;
    const typed = scoreKeys.press(event, key + trait, scales[trait], desk.work.scores[trait]);
    if (typed.score !== undefined) desk.score(trait, typed.score, typed.continues);
    desk.hint = typed.problem;
  }

  function typeLetter(key: string): void {
    const { kind } = desk.cursor;
    const label = labelTyped(kind, key);
    if (label) desk.label(label.id);
    else if (desk.labels) desk.hint = `No ${kind} label has the letter ${key.toUpperCase()}.`;
  }

  function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
    const { key, shiftKey, repeat } = event;
    if (hasCommandKey(event)) {
      const letter = key.toLowerCase();
      if (letter !== 'z' && letter !== 'y') return undefined;
      return () => desk.travel(letter === 'y' || shiftKey ? 'redo' : 'undo');
    }
    if (key in EXTRA_KEYS) return () => open(EXTRA_KEYS[key]);
    // A key held down must not race through the queue.
    if (key === 'Enter') return () => repeat || desk.submit();
    if (shiftKey && key === 'ArrowRight') return () => repeat || desk.skip();
    if (shiftKey && key === 'ArrowLeft') return () => desk.goBack();
    if (isScoreKey(key)) return () => typeScore(event);
    if (key === 'Tab') {
      // Past the first or last trait, and on any control, Tab moves the focus as usual.
      const next = desk.activeTrait + (shiftKey ? -1 : 1);
      const isOnControl = event.target instanceof HTMLButtonElement;
      return desk.traits[next] && !isOnControl ? () => (desk.activeTrait = next) : undefined;
    }
    // Without labels, the arrows and Space scroll.
    if (!session.overview.settings.labelling) return undefined;
    if (key === ' ') return () => (shiftKey ? desk.confirmParagraph() : desk.confirm());
    if (key === ';') return () => desk.moveToDoubt();
    if (key === 'Backspace' || key === 'Delete') return () => desk.label(null);
    if (/^[a-z]$/i.test(key)) return () => typeLetter(key);
    if (!key.startsWith('Arrow')) return undefined;
    return () => desk.labels && desk.moveTo(moved(desk.reading!.layout, desk.cursor, key)!);
  }

  return (event: KeyboardEvent): void => {
    desk.clock.tick();
    const action = isTaken(event) ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    void desk.inTurn(action);
  };
}
