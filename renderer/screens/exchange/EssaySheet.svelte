<!-- One essay of an import: its numbered paragraphs, what is set apart, and what readers won't see. -->
<script lang="ts">
  import type { EssayPreview } from '#shared/api/importing';
  import { paragraphRange, type Range } from '#shared/domain/layout';

  interface Props {
    essay: EssayPreview;
    source: string;
    isWhole: boolean;
    ontoggle(): void;
  }

  let { essay, source, isWhole, ontoggle }: Props = $props();

  const blocks = $derived.by(() => {
    const ranges = essay.layout.map(paragraphRange);
    const apart = (start: number, end: number) => {
      const text = essay.text.slice(start, end);
      const from = start + text.length - text.trimStart().length;
      return text.trim() ? [{ range: [from, from + text.trim().length] as Range, number: 0 }] : [];
    };
    return [
      ...ranges.flatMap((range, i) => [
        ...apart(ranges[i - 1]?.[1] ?? 0, range[0]),
        { range, number: i + 1 },
      ]),
      ...apart(ranges.at(-1)?.[1] ?? 0, essay.text.length),
    ];
  });

  /** Plain and masked pieces in turn. */
  function pieces([start, end]: Range): string[] {
    const cuts = essay.masked
      .filter(([from, to]) => to > start && from < end)
      .flatMap(([from, to]) => [Math.max(from, start), Math.min(to, end)]);
    return [start, ...cuts].map((from, i) =>
      essay.text.slice(from, cuts[i] ?? end).replace(/\n\s*\n/g, '\n'),
    );
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<article class="stack" tabindex="0" aria-label={source}>
  <div class="soft small">
    <p>{[source, ...essay.facts.map(([name, value]) => `${name}: ${value}`)].join(' · ')}</p>
    {#if essay.prompt}<p><strong>Prompt</strong> {essay.prompt}</p>{/if}
    {#each essay.notes as note (note)}<p>{note}</p>{/each}
    {#if essay.masked.length}<p><mark>Marked names</mark> are hidden from readers.</p>{/if}
  </div>
  {#each blocks as { range, number } (range[0])}
    <div class={['block', { apart: !number }]}>
      <span class="soft small">{number ? `¶ ${number}` : 'Set apart'}</span>
      <p>
        {#each pieces(range) as piece, i (i)}{#if i % 2}<mark>
              {piece}
            </mark>{:else}{piece}{/if}{/each}
      </p>
    </div>
  {:else}
    <p class="soft">This essay has no text.</p>
  {/each}
  {#if isWhole || blocks.some(({ number }) => !number)}
    <label class="small">
      <input type="checkbox" checked={isWhole} onchange={ontoggle} />
      Set nothing apart in this essay
    </label>
  {/if}
</article>

<style>
  article {
    min-width: 0;
    padding: 14px 20px;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
  .block {
    display: grid;
    grid-template-columns: 64px 1fr;
    align-items: baseline;
  }
  .block p {
    font: 16px/1.55 var(--serif);
  }
  .apart p {
    padding-left: 10px;
    border-left: 2px dashed var(--edge);
    color: var(--soft);
    font-size: 14.5px;
    white-space: pre-line;
  }
  mark {
    border-radius: 3px;
    background: var(--warn-wash);
    color: var(--warn);
  }
</style>
