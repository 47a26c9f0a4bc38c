<!-- Picks anchor, practice or check essays from those that have a gold score. -->
<script lang="ts">
  import type { EssayRow } from '#shared/api/essays';
  import type { EssayUse } from '#shared/domain/rows';
  import { formatValue } from '#shared/domain/status';
  import { Query } from '../../client/query.svelte';
  import { call } from '../../client/session.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import EssayText from '../../components/EssayText.svelte';
  import StatusTag from '../../components/StatusTag.svelte';

  let { use, trait, onclose }: { use: EssayUse; trait?: string; onclose(): void } = $props();

  const PER_SCORE = 3;

  const chosen = new Query('essays.list', () => ({
    use,
    trait,
    sort: 'score' as const,
    limit: 200,
  }));
  const offered = new Query('essays.candidates', () => ({ trait, perScore: PER_SCORE }));
  let reading = $state<string>();
  let dialog: Dialog;
  const opened = new Query('essays.get', () => (reading ? { essay: reading } : undefined));

  const set = ({ key }: EssayRow, use: EssayUse) =>
    dialog.attempt(() => call('essays.setUse', { essay: key, use }));
</script>

{#snippet list(rows: EssayRow[], action: string, to: EssayUse)}
  <table class="dense">
    <tbody>
      {#each rows as row (row.key)}
        <tr>
          <th class="number">{row.value === undefined ? '' : formatValue(row.value)}</th>
          <td class="rest">
            <button
              type="button"
              class="link"
              aria-expanded={reading === row.key}
              onclick={() => (reading = reading === row.key ? undefined : row.key)}
            >
              {row.title}
            </button>
            <span class="soft">{row.excerpt}</span>
          </td>
          <td><StatusTag status={row.status} /></td>
          <td>
            <button type="button" aria-label="{action} {row.title}" onclick={() => set(row, to)}>
              {action}
            </button>
          </td>
        </tr>
        {#if reading === row.key && opened.value?.key === row.key}
          <tr><td colspan="4"><EssayText essay={opened.value} compact /></td></tr>
        {/if}
      {/each}
    </tbody>
  </table>
{/snippet}

<Dialog bind:this={dialog} title="Choose {use} essays" width={760} {onclose}>
  {#if chosen.value?.rows.length}
    <h3>Chosen</h3>
    {@render list(chosen.value.rows, 'Remove', 'corpus')}
  {/if}
  <h3>Good candidates for each score</h3>
  {#if offered.value?.length}
    {@render list(offered.value, 'Add', use)}
  {:else if offered.value}
    <p>
      No other essay has a gold score yet. Score a few yourself, or import some with their scores.
    </p>
  {/if}
  <p class="soft small">
    To choose any other essay, or to tell readers why one has its score, open it under Essays and
    change its use.
  </p>
</Dialog>
