<!-- An essay as a book page, with its labels in the margin and before each sentence. -->
<script lang="ts">
  import type { ReadingText } from '#shared/api/annotate';
  import { paragraphRange, type UnitKind } from '#shared/domain/layout';
  import { labelOf } from '../client/project';
  import { inView } from './focus';
  import LabelChip from './LabelChip.svelte';
  import type { Cursor, UnitLabel, UnitLabels } from './unitLabel';

  interface Props {
    essay: Pick<ReadingText, 'text' | 'prompt' | 'layout'>;
    /** Without labels, it is plain text. */
    labels?: UnitLabels;
    cursor?: Cursor;
    compact?: boolean;
    onselect?(cursor: Cursor): void;
  }

  let { essay, labels, cursor, compact = false, onselect }: Props = $props();
  const { text, layout } = $derived(essay);

  const paragraphs = $derived.by(() => {
    let [first, reached] = [0, 0];
    return layout.map((sentences) => {
      const [start, end] = paragraphRange(sentences);
      const paragraph = { sentences, first, before: text.slice(reached, start).trim() };
      [first, reached] = [first + sentences.length, end];
      return paragraph;
    });
  });
  const after = $derived(text.slice(layout.at(-1)?.at(-1)?.[1] ?? 0).trim());

  function labelAt(kind: UnitKind, index: number) {
    const id = labels?.[kind][index]?.label;
    return id ? labelOf(kind, id) : undefined;
  }

  const isAt = (kind: UnitKind, index: number) => cursor?.kind === kind && cursor.index === index;
</script>

{#snippet chips(kind: UnitKind, { label, rivals, checked, changed }: UnitLabel)}
  <span class="chips">
    {#each (!label && rivals) || [label] as id (id)}<LabelChip
        {kind}
        {id}
        {checked}
        {changed}
      />{/each}
  </span>
{/snippet}

<!-- The screens that set `onselect` reach every unit by the arrow keys too. -->
<!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions -->
<article class={{ compact, margins: labels, selectable: onselect }}>
  {#if essay.prompt}<p class="prompt"><strong>Prompt</strong> {essay.prompt}</p>{/if}
  {#each paragraphs as { sentences, first, before }, p (p)}
    {#if before}<p class="apart">{before}</p>{/if}
    {const unit = $derived(labels?.paragraph[p])}
    <div
      class={['paragraph labelled', { checked: unit?.checked, current: isAt('paragraph', p) }]}
      style:--label={labelAt('paragraph', p)?.colour ?? 'var(--soft)'}
      {@attach isAt('paragraph', p) && inView}
    >
      {#if unit}
        <div class="margin" onclick={() => onselect?.({ kind: 'paragraph', index: p })}>
          {@render chips('paragraph', unit)}
          <span class={{ disputed: unit.disputed }}>
            {unit.disputed ? 'In doubt' : labelAt('paragraph', p)?.name}
          </span>
        </div>
      {/if}
      <p class="prose">
        {#each sentences as [start, end], s (s)}
          {const index = $derived(first + s)}
          {const unit = $derived(labels?.sentence[index])}
          <span
            class={[
              'sentence labelled',
              { current: isAt('sentence', index), disputed: unit?.disputed },
            ]}
            style:--label={labelAt('sentence', index)?.colour ?? 'var(--soft)'}
            onclick={() => onselect?.({ kind: 'sentence', index })}
            {@attach isAt('sentence', index) && inView}
          >
            {#if unit}<span class="lead-in">
                {@render chips('sentence', unit)}&#x2060;
              </span>{/if}{text.slice(start, end)}
          </span>{text.slice(end, sentences[s + 1]?.[0] ?? end)}
        {/each}
      </p>
    </div>
  {/each}
  {#if after}<p class="apart">{after}</p>{/if}
  {#if !text.trim()}<p class="apart">This essay has no text.</p>{/if}
</article>

<style>
  article {
    --margin: 0px;
    --gutter: 0px;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 22px;
    max-width: calc(660px + var(--margin) + var(--gutter));
    margin: 0 auto;
    overflow-wrap: anywhere;
  }

  .margins {
    --margin: 92px;
    --gutter: 16px;
  }

  .prompt,
  .apart {
    margin-left: calc(var(--margin) + var(--gutter));
    color: var(--soft);
    white-space: pre-line;
  }

  .prompt {
    padding: 8px 14px;
    border-radius: var(--radius);
    background: var(--side);
    font-size: 13px;
  }

  .apart {
    font: 17px/1.5 var(--serif);
  }

  .paragraph {
    display: flex;
    scroll-margin: 60px;
  }

  .margin {
    display: flex;
    flex: 0 0 var(--margin);
    flex-direction: column;
    align-items: end;
    gap: 3px;
    padding: 7px 10px 0 0;
    border-right: 2px dashed var(--label-ink);
    color: var(--label-ink);
    font-size: 12px;
    text-align: right;
  }

  .checked .margin {
    border-right-style: solid;
  }

  .prose {
    flex: 1;
    min-width: 0;
    padding-left: var(--gutter);
    font: 19px/34px var(--serif);
  }

  .compact {
    gap: 12px;
  }

  .compact .prose {
    font-size: 16px;
    line-height: 27px;
  }

  .sentence {
    padding: 2px 0;
    border-radius: 3px;
    scroll-margin: 90px;
  }

  .chips {
    display: inline-flex;
    gap: 2px;
  }

  .lead-in {
    position: relative;
    top: -2px;
    margin: 0 5px 0 2px;
    white-space: nowrap;
  }

  .selectable :is(.sentence, .margin) {
    cursor: pointer;
  }

  .disputed {
    background: var(--warn-wash);
    text-decoration: underline wavy var(--warn) 1px;
    text-underline-offset: 5px;
  }

  .sentence.current,
  .current .prose {
    background: color-mix(in oklab, var(--label-ink) 14%, transparent);
  }

  .sentence.current {
    box-shadow: 0 2px 0 var(--label-ink);
    text-decoration: none;
  }

  /* At 200% zoom the paragraph's letter stands without its name. */
  @media (max-width: 760px) {
    article {
      gap: 12px;
    }

    .margins {
      --margin: 28px;
      --gutter: 8px;
    }

    .prompt {
      margin-left: 0;
    }

    .margin {
      padding: 4px 5px 0 0;
    }

    .margin .chips {
      flex-direction: column;
    }

    .margin > :last-child {
      display: none;
    }

    .prose {
      font-size: 16px;
      line-height: 27px;
    }

    .paragraph,
    .sentence {
      scroll-margin: 30px;
    }
  }
</style>
