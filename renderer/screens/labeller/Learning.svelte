<script lang="ts">
  import { UNIT_KINDS } from '#shared/domain/layout';
  import { capitalised, count, decimal, percent } from '#shared/domain/words';
  import { describeTrial } from '#shared/labelling/learned/verdict';
  import { isRunning } from '../../client/project';
  import { Query } from '../../client/query.svelte';
  import { call, session } from '../../client/session.svelte';
  import { attempt, toasts } from '../../client/toasts.svelte';
  import JobProgress from '../../components/JobProgress.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import CorrectionsChart from './CorrectionsChart.svelte';

  const query = new Query('labeller.status', () => ({ wait: false }));

  async function suggestAll() {
    const done = await attempt(call('labeller.suggestAll', {}));
    if (done) toasts.show(`${count(done.value.changed, 'essay')} got new suggestions.`);
  }
</script>

<Loaded {query}>
  {#snippet children({ trials, corrections, waiting })}
    {#if !trials}<p class="card" role="status">
        The labeller is learning from the labels so far…
      </p>{/if}
    <div class="columns">
      {#each trials ? UNIT_KINDS : [] as kind (kind)}
        {const { heldOut, verdict } = $derived(trials![kind])}
        <section class="card stack" aria-label="{capitalised(kind)}s">
          <div class="row">
            <h2>{capitalised(kind)}s</h2>
            <span class={['tag', { good: verdict === 'inUse', warn: verdict === 'oneSided' }]}>
              {verdict === 'inUse' ? 'From the labeller' : 'From the rules'}
            </span>
          </div>
          <p>{describeTrial(kind, trials![kind])}</p>
          {#if heldOut}
            <table>
              <thead>
                <tr><td></td><th class="number">Right</th><th class="number">Macro F1</th></tr>
              </thead>
              <tbody>
                {#each Object.entries( { Rules: heldOut.rules, Labeller: heldOut.learned } ) as [name, marks] (name)}
                  <tr>
                    <th>{name}</th>
                    <td class="number">{percent(marks.accuracy)}</td>
                    <td class="number">{decimal(marks.macroF1)}</td>
                  </tr>
                {/each}
              </tbody>
            </table>
            <p class="soft small">
              Macro F1 runs from 0 to 1 and counts a rare label as much as a common one.
            </p>
          {/if}
        </section>
      {/each}
    </div>
    <CorrectionsChart runs={corrections} />
    {#if waiting && session.may('lead')}
      <section class="card stack">
        <h2>Essays that nobody has begun</h2>
        <p>
          An essay gets the labeller’s suggestions when it is first opened. Until then, lists,
          search and scoring models use the rules’ suggestions for it.
        </p>
        <div class="row">
          <button disabled={isRunning('suggest')} onclick={suggestAll}>
            Suggest for {count(waiting, 'essay')} now
          </button>
          <JobProgress kind="suggest" />
        </div>
      </section>
    {/if}
  {/snippet}
</Loaded>
