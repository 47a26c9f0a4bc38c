<!-- An essay with some words marked. Each kind has a line of its own as well as a colour. -->
<script lang="ts">
  import type { Highlight } from '#shared/learning/style/family';
  import { countBy } from 'es-toolkit';

  let { text, highlights }: { text: string; highlights: Highlight[] } = $props();

  const counts = $derived(countBy(highlights, ({ kind }) => kind));
  const kinds = $derived(Object.keys(counts).sort());
</script>

<div class="stack">
  <ul class="plain row small" aria-label="Marked words">
    {#each kinds as kind (kind)}
      <li><mark data-kind={kind}>{kind}</mark> {counts[kind]}</li>
    {:else}
      <li class="soft">This essay has no such words.</li>
    {/each}
  </ul>
  <p>
    {#each highlights as { start, end, kind, note }, at (start)}
      {text.slice(highlights[at - 1]?.end ?? 0, start)}<mark
        data-kind={kind}
        title="{kind}: {note}"
      >
        {text.slice(start, end)}
      </mark>
    {/each}{text.slice(highlights.at(-1)?.end ?? 0)}
  </p>
</div>

<style>
  p {
    max-width: 660px;
    font: 16px/27px var(--serif);
    overflow-wrap: anywhere;
    white-space: pre-line;
  }

  mark {
    padding: 0 1px;
    border-radius: 3px;
    background: var(--accent-wash);
    color: inherit;
    text-decoration: underline solid var(--accent) 1px;
    text-underline-offset: 4px;
  }

  mark:is([data-kind='negative'], [data-kind='in no list']) {
    background: var(--bad-wash);
    text-decoration: underline wavy var(--bad) 1px;
  }

  mark:is(
    [data-kind='name'],
    [data-kind='among the rarest'],
    [data-kind='mixed'],
    [data-kind='learned at 10 or later']
  ) {
    background: var(--warn-wash);
    text-decoration: underline double var(--warn) 1px;
  }

  mark:is([data-kind='relative pronoun'], [data-kind='beautiful'], [data-kind='neutral']) {
    background: none;
    text-decoration: underline dotted var(--soft) 2px;
  }
</style>
