<!-- Each reader's scores and note, side by side, with the gold score that follows. -->
<script lang="ts">
  import type { ReadView } from '#shared/api/essays';
  import { FLAG_NAMES } from '#shared/domain/rows';
  import { formatValue } from '#shared/domain/status';
  import { capitalised } from '#shared/domain/words';
  import type { Snippet } from 'svelte';
  import { session } from '../client/session.svelte';

  let { reads, flagAction }: { reads: ReadView[]; flagAction?: Snippet<[ReadView]> } = $props();
  const { traits } = $derived(session.overview);
</script>

<ul class="plain columns" style:--column="135px" style:--gap="6px">
  {#each reads as read (read.reader)}
    <li>
      <p class="soft">{read.name}</p>
      {#if read.status !== 'submitted'}
        <p>{read.status === 'assigned' ? 'Not begun' : 'Reading'}</p>
      {:else if read.code}
        <p class="score">{formatValue(read.code)}</p>
      {:else}
        {#each traits.filter(({ key }) => key in read.scores) as { key, name } (key)}
          {#if traits.length > 1}<p>{capitalised(name)} <strong>{read.scores[key]}</strong></p>
          {:else}<p class="score">{read.scores[key]}</p>{/if}
        {/each}
      {/if}
      {#if read.kind !== 'live'}<span class="tag">{capitalised(read.kind)}</span>{/if}
      {#if !read.isBlind}<span class="tag warn">Not blind</span>{/if}
      {#if read.note}<p class="note">{read.note}</p>{/if}
      {#if read.flag}
        <p class="note">
          <span class={['tag', { bad: !read.flag.handled }]}>{FLAG_NAMES[read.flag.kind]}</span>
          {read.flag.note}
          {@render flagAction?.(read)}
        </p>
      {/if}
    </li>
  {/each}
</ul>

<style>
  li {
    padding: 8px 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }

  .score {
    font-size: 20px;
    font-weight: 620;
  }

  .note {
    margin-top: 4px;
    font-size: 12.5px;
    white-space: pre-line;
  }
</style>
