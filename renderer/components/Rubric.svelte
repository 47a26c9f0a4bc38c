<!-- A trait's rubric, with the line for a score, or the two around it, brought forward. -->
<script lang="ts">
  import type { Trait } from '#shared/domain/rows';

  let { lines, score }: { lines: Trait['rubric']; score?: number } = $props();

  const applies = (at: number) =>
    score !== undefined &&
    score > (lines[at - 1]?.score ?? -Infinity) &&
    score < (lines[at + 1]?.score ?? Infinity);
</script>

{#if lines.length}
  <ul class="plain soft small" aria-label="Rubric">
    {#each lines as line, at (at)}
      <li class={{ applies: applies(at) }}><strong>{line.score}</strong> {line.text}</li>
    {/each}
  </ul>
{/if}

<style>
  li {
    display: flex;
    gap: 6px;
    font-variant-numeric: tabular-nums;
  }

  .applies {
    color: var(--ink);
  }

  .applies strong {
    color: var(--accent);
  }
</style>
