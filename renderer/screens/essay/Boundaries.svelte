<!-- An essay in which every gap between words can become, or stop being, a break. -->
<script lang="ts">
  import type { ReadingText } from '#shared/api/annotate';
  import type { Break } from '#shared/workflow/boundaries';
  import { clamp } from 'es-toolkit';
  import { tick } from 'svelte';
  import { hasCommandKey } from '../../client/keys';
  import { call } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import LabelChip from '../../components/LabelChip.svelte';
  import UndoKey from '../../components/UndoKey.svelte';
  import type { UnitLabels } from '../../components/unitLabel';

  let { essay, labels, onclose }: { essay: ReadingText; labels?: UnitLabels; onclose(): void } =
    $props();

  /** A word also ends at a full stop that has no space after it. */
  const WORD = /\S+?(?:[.!?。！？](?=\p{L})|(?=\s|$))/gu;
  const NAMES = { none: 'No break', sentence: 'Sentence break', paragraph: 'Paragraph break' };
  const KEYS: Record<string, Break> = {
    s: 'sentence',
    p: 'paragraph',
    j: 'none',
    Backspace: 'none',
    Delete: 'none',
  };

  const words = $derived.by(() => {
    let sentence = -1;
    return essay.layout.flatMap((sentences, paragraph) =>
      sentences.flatMap(([start, end], place) => {
        sentence++;
        return [...essay.text.slice(start, end).matchAll(WORD)].map((match, word) => {
          const kind: Break = word ? 'none' : place ? 'sentence' : 'paragraph';
          return { text: match[0], at: start + (word && match.index), kind, sentence, paragraph };
        });
      }),
    );
  });

  let page: HTMLElement;
  let focused = $state<number>();
  let steps = $state.raw<{ essay: string; at: number; kind: Break }[]>([]);
  const last = $derived(steps.at(-1)?.essay === essay.key ? steps.at(-1) : undefined);
  const current = $derived(words.slice(1).find(({ at }) => at === focused) ?? words[1]);

  async function set({ at, kind: before }: (typeof words)[number], kind: Break) {
    const step = { essay: essay.key, at, kind: before };
    if (kind !== before && (await attempt(call('essays.setBreak', { ...step, kind }))))
      steps = [...steps, step];
  }

  async function undo() {
    if (last && (await attempt(call('essays.setBreak', last)))) steps = steps.slice(0, -1);
  }

  function toggle(word: (typeof words)[number], isParagraph: boolean) {
    if (word.kind === 'paragraph') return set(word, 'sentence');
    return set(word, isParagraph ? 'paragraph' : word.kind === 'none' ? 'sentence' : 'none');
  }

  async function onkeydown(event: KeyboardEvent) {
    const index = words.indexOf(current);
    const isBreak = (word: typeof current) => word.kind !== 'none';
    const moves: Record<string, number> = {
      ArrowLeft: index - 1,
      ArrowRight: index + 1,
      ArrowUp: words.map(isBreak).lastIndexOf(true, index - 1),
      ArrowDown: words.map(isBreak).indexOf(true, index + 1) >>> 0,
    };
    const { key } = event;
    if (hasCommandKey(event) || !(key in moves || key in KEYS || key === 'Escape')) return;
    event.preventDefault();

    if (key === 'Escape') return onclose();
    if (key in KEYS) return set(current, KEYS[key]);
    focused = words[clamp(moves[key], 1, words.length - 1)].at;
    await tick();
    page.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
  }

  $effect(() => page.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true }));
</script>

<UndoKey onundo={undo} />

<section class="stack" aria-label="Split or join" bind:this={page}>
  <div class="row help">
    <p class="small">
      Click between two words to split a sentence, and on a mark to join. Shift-click starts a
      paragraph. Labels stay on their text.
    </p>
    <button disabled={!last} onclick={undo}>Undo</button>
    <button class="primary" onclick={onclose}>Done</button>
  </div>
  <p class="prose">
    {#each words as word, index (word.at)}{#if index}<span
          class={{ opens: word.kind === 'paragraph' }}
        ></span><button
          class={['gap', word.kind]}
          tabindex={word === current ? 0 : -1}
          aria-label="{NAMES[word.kind]} between {words[index - 1].text} and {word.text}"
          onfocus={() => (focused = word.at)}
          onclick={(event) => toggle(word, event.shiftKey)}
          {onkeydown}
        ></button>{/if}{#if labels && word.kind !== 'none'}<span class="chips">
          {#if word.kind === 'paragraph'}{const unit = $derived(labels.paragraph[word.paragraph])}
            <LabelChip kind="paragraph" id={unit.label} checked={unit.checked} />{/if}
          {const unit = $derived(labels.sentence[word.sentence])}
          <LabelChip kind="sentence" id={unit.label} checked={unit.checked} />
        </span>{/if}{word.text}{/each}
  </p>
</section>

<style>
  section {
    max-width: 768px;
    margin: 0 auto;
  }

  .help {
    position: sticky;
    z-index: 1;
    top: 0;

    padding: 9px 14px;
    border-radius: var(--radius);
    background: var(--side);
  }

  .help p {
    flex: 1 1 220px;
  }

  @media (max-height: 500px) {
    .help {
      position: static;
    }
  }

  .prose {
    font: 19px/34px var(--serif);
    overflow-wrap: anywhere;
  }

  .opens {
    display: block;
    height: 18px;
  }

  .chips {
    display: inline-flex;
    gap: 4px;
    margin-right: 5px;
    vertical-align: 2px;
  }

  .gap {
    width: 8px;
    height: 26px;
    padding: 0;
    border: 0;
    border-radius: 3px;
    background: none;
    color: var(--accent);
    font: 700 16px/26px var(--sans);
    vertical-align: middle;
    outline-offset: 0;
    scroll-margin: 110px;
  }

  .gap:hover,
  .gap:not(.none) {
    background: var(--accent-wash);
  }

  .gap:not(.none) {
    width: 16px;
    margin: 0 4px;
  }

  .sentence::before,
  .none:hover::before {
    content: '|';
  }

  .paragraph::before {
    content: '¶';
  }
</style>
