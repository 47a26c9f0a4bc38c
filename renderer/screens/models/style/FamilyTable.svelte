<!-- The 2013 paper's comparison: QWK for each family of features under each learner. -->
<script lang="ts">
  import { count, decimal, listOf } from '#shared/domain/words';
  import type { SystemResult } from '#shared/learning/evaluation/results';
  import {
    FEATURE_SET_NAMES,
    FEATURE_SETS,
    LEARNER_IDS,
    LEARNER_NAMES,
    styleSystemName,
  } from '#shared/learning/style/variants';
  import { countBy, maxBy } from 'es-toolkit';

  interface Props {
    /** A run's results. Nothing is shown unless it has style systems. */
    systems: SystemResult[];
    /** Leads from a cell to the essays as that system scored them. */
    onselect?(system: string, set?: string | null): void;
  }

  let { systems, onselect }: Props = $props();

  const named = (name: string) => systems.find(({ system }) => system === name);
  const learners = $derived(
    LEARNER_IDS.filter((learner) =>
      FEATURE_SETS.some((set) => named(styleSystemName(learner, set))),
    ),
  );
  const sets = $derived(systems[0]?.sets?.map(({ set }) => set) ?? []);
  let chosenSet = $state<string | null>();
  const set = $derived(sets.find((each) => each === chosenSet));

  const rows = $derived(
    FEATURE_SETS.map((features) => ({
      features,
      cells: learners.map((learner) => {
        const system = styleSystemName(learner, features);
        const result = named(system);
        const figures = set === undefined ? result : result?.sets?.find((of) => of.set === set);
        const interval = set === undefined ? result?.intervals.qwk : undefined;
        return { system, learner, features, qwk: figures?.qwk ?? undefined, interval };
      }),
    })).filter(({ cells }) => cells.some(({ system }) => named(system))),
  );
  const measured = $derived(rows.flatMap(({ cells }) => cells).filter((c) => c.qwk !== undefined));
  const best = $derived(maxBy(measured, (cell) => cell.qwk!));

  /** Selection does not depend on the learner, so any one of them tells what was chosen. */
  const folds = $derived(
    (learners.map((learner) => named(styleSystemName(learner, 'selected'))).find(Boolean)
      ?.details ?? []) as { selected: string[] }[],
  );
  const chosen = $derived(
    Object.entries(
      countBy(
        folds.flatMap((fold) => fold.selected),
        String,
      ),
    ).sort((a, b) => b[1] - a[1]),
  );
  const ratedNorms = $derived(
    named(measured[0]?.system)?.details[0]?.ratedNorms as string[] | undefined,
  );
</script>

{#if rows.length}
  <section class="card stack" aria-label="Style families by learner">
    <div class="row">
      <h2>Style families by learner</h2>
      {#if ratedNorms}
        <span class={['tag', ratedNorms.length ? 'good' : 'warn']}>
          {ratedNorms.length ? `Rated norms of ${listOf(ratedNorms)}` : 'Stand-in norms'}
        </span>
      {/if}
      {#if sets.length}
        <select class="push" aria-label="Essay set" bind:value={chosenSet}>
          <option value={undefined}>All sets</option>
          {#each sets as name (name)}
            <option value={name}>{name === null ? 'No set' : `Set ${name}`}</option>
          {/each}
        </select>
      {/if}
    </div>
    <p class="soft">
      Agreement with the gold scores (QWK), where 0 is chance and 1 is perfect.
      {#if set === undefined}Under each is its 95% interval.{/if}
      {#if best && best.qwk! > 0}
        The highest is {decimal(best.qwk!)}: {LEARNER_NAMES[best.learner]} with
        {FEATURE_SET_NAMES[best.features].toLowerCase()}.
      {/if}
    </p>
    <table>
      <thead>
        <tr>
          <th>Features</th>
          {#each learners as learner (learner)}<th class="number">
              {LEARNER_NAMES[learner]}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as { features, cells } (features)}
          <tr>
            <th scope="row">{FEATURE_SET_NAMES[features]}</th>
            {#each cells as { system, qwk, interval } (system)}
              <td class="number" style:--strength="{Math.max(qwk ?? 0, 0) * 35}%">
                {#if qwk === undefined}
                  –
                {:else}
                  <button
                    class={['link', { best: system === best?.system }]}
                    title="Show the essays as {system} scored them"
                    onclick={() => onselect?.(system, set)}
                  >
                    {decimal(qwk)}
                  </button>
                  {#if interval}
                    <div class="small">{decimal(interval.low)} to {decimal(interval.high)}</div>
                  {/if}
                {/if}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
    {#if folds.length}
      <details>
        <summary>What forward selection chose</summary>
        <ul>
          {#each chosen as [name, times] (name)}
            <li>
              {name} <span class="soft">in {times} of {count(folds.length, 'training part')}</span>
            </li>
          {:else}
            <li>No feature helped, so every essay got the average score.</li>
          {/each}
        </ul>
      </details>
    {/if}
  </section>
{/if}

<style>
  td {
    background: color-mix(in oklab, var(--accent) var(--strength), transparent);
  }

  td button.link {
    color: inherit;
  }

  td button.best {
    font-weight: 700;
  }
</style>
