<script lang="ts">
  import type { RunListing } from '#shared/api/runs';
  import { count } from '#shared/domain/words';
  import { MEASURES } from '#shared/learning/evaluation/figures';
  import {
    figure,
    MEASURE_MEANINGS,
    MEASURE_NAMES,
    pText,
    SIGNIFICANT,
  } from '#shared/learning/evaluation/report';
  import type { Tests } from '#shared/learning/evaluation/results';
  import { dateAndTime } from '../../client/dates';
  import { Query } from '../../client/query.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { runTitle } from './words';

  /** At least two, the newest first. */
  let { runs }: { runs: RunListing[] } = $props();

  const NAMES = ['First', 'Second'];
  const chosen = $state<{ run?: string; system?: string }[]>([{}, {}]);
  const sides = $derived(
    chosen.map((side, at) => {
      const run = runs.find(({ key }) => key === side.run) ?? runs[1 - at];
      const systems = run.systems.map(({ system }) => system);
      const system = systems.find((name) => name === side.system) ?? systems[systems.length - 1];
      return { systems, pick: { run: run.key, system } };
    }),
  );
  const query = new Query('runs.compare', () => ({ a: sides[0].pick, b: sides[1].pick }));

  const verdict = ({ t, p }: Tests['s1']) =>
    `${p < SIGNIFICANT ? `The ${t < 0 ? 'first' : 'second'} errs less` : 'Could be chance'} (${pText(p)})`;
</script>

<section class="card stack" aria-label="Compare runs">
  <h2>Compare runs</h2>
  {#each sides as { systems, pick }, at (at)}
    <div class="row">
      <strong>{NAMES[at]}</strong>
      <select
        aria-label="{NAMES[at]} run"
        bind:value={() => pick.run, (run) => (chosen[at].run = run)}
      >
        {#each runs as run (run.key)}
          <option value={run.key}>{runTitle(run)}, {run.arm}, {dateAndTime(run.time)}</option>
        {/each}
      </select>
      <select
        aria-label="{NAMES[at]} system"
        bind:value={() => pick.system, (system) => (chosen[at].system = system)}
      >
        {#each systems as system (system)}<option>{system}</option>{/each}
      </select>
    </div>
  {/each}
  <Loaded {query}>
    {#snippet children({ a, b, tests, leftOut })}
      <table>
        <thead>
          <tr>
            <th>Measure</th><th class="number">First</th><th class="number">Second</th><th>
              Paired t-test
            </th>
          </tr>
        </thead>
        <tbody>
          {#each MEASURES as measure (measure)}
            <tr>
              <td>
                <strong>{MEASURE_NAMES[measure]}</strong>
                <span class="soft">{MEASURE_MEANINGS[measure]}</span>
              </td>
              <td class="number">{figure(a[measure])}</td>
              <td class="number">{figure(b[measure])}</td>
              <td>{measure === 'qwk' ? '' : verdict(tests[measure])}</td>
            </tr>
          {/each}
        </tbody>
      </table>
      <p class="soft small">
        On the {count(a.n, 'essay')} that both were tested on with the same gold score{leftOut
          ? `, which leaves out ${count(leftOut, 'other')}`
          : ''}.
      </p>
    {/snippet}
  </Loaded>
</section>

<style>
  .row strong {
    width: 56px;
  }
</style>
