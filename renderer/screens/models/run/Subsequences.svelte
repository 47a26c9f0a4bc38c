<script lang="ts">
  import type { UnitKind } from '#shared/domain/layout';
  import { decimal, grouped, signed } from '#shared/domain/words';
  import type { TellingSubsequence } from '#shared/learning/evaluation/results';
  import { labelOf } from '../../../client/project';
  import LabelChip from '../../../components/LabelChip.svelte';
  import Bar from './Bar.svelte';

  interface Props {
    telling: TellingSubsequence[];
    kind: UnitKind;
    onselect(title: string, having: { kind: UnitKind; labels: string }): void;
  }

  let { telling, kind, onselect }: Props = $props();

  const gap = ({ meanWith, meanWithout }: TellingSubsequence) => meanWith - meanWithout;
  const rows = $derived(telling.filter((each) => each.kind === kind));
  const reach = $derived(Math.max(...telling.map((each) => Math.abs(gap(each)))));
  const titleOf = (labels: string) =>
    `With ${kind}s ${[...labels].map((id) => labelOf(kind, id).letter).join(' ')}`;
</script>

{#if rows.length}
  <section class="card stack" aria-label="Telling {kind} patterns">
    <h2>Most telling {kind} patterns</h2>
    <table class="dense">
      <thead>
        <tr>
          <th>In this order</th><th class="number">Essays</th><th
            class="number"
            title="Information gain"
          >
            Bits
          </th><th colspan="2">Points above the rest</th>
        </tr>
      </thead>
      <tbody>
        {#each rows as row (row.labels)}
          <tr>
            <td class="chips">
              {#each row.labels as id, at (at)}<LabelChip {kind} {id} />{/each}
            </td>
            <td class="number">
              <button
                class="link"
                onclick={() => onselect(titleOf(row.labels), { kind, labels: row.labels })}
              >
                {grouped(row.count)}
              </button>
            </td>
            <td class="number">{decimal(row.gain, 3)}</td>
            <td class="number">{signed(gap(row))}</td>
            <td><Bar share={gap(row) / reach} /></td>
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="soft small">
      The labels come in this order{kind === 'sentence' ? ' within one paragraph' : ''}, with or
      without others between them. More bits say more about the score.
    </p>
  </section>
{/if}

<style>
  .chips {
    white-space: nowrap;
  }

  .chips > :global(*) {
    margin-right: 3px;
  }
</style>
