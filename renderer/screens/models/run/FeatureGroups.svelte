<script lang="ts">
  import { capitalised, listOf } from '#shared/domain/words';
  import { backwardElimination } from '#shared/learning/evaluation/elimination';
  import { ERRORS, type ErrorMeasure } from '#shared/learning/evaluation/figures';
  import { figure, MEASURE_NAMES } from '#shared/learning/evaluation/report';
  import type { SystemResult } from '#shared/learning/evaluation/results';
  import {
    FEATURE_GROUPS,
    GROUP_CHOICES,
    linearSystemName,
  } from '#shared/learning/organization/variants';
  import Bar from './Bar.svelte';

  let { systems, onselect }: { systems: SystemResult[]; onselect(system: string): void } = $props();

  let measure = $state<ErrorMeasure>('s3');
  const steps = $derived(backwardElimination(systems, measure));
  const errorOf = (groups: string) =>
    systems.find(({ system }) => system === linearSystemName(groups))![measure];
  const changeOf = (groups: string) => errorOf('nps') - errorOf(groups);
</script>

{#if steps}
  {const reach = $derived(Math.max(...GROUP_CHOICES.map((groups) => Math.abs(changeOf(groups)))))}
  <section class="card stack" aria-label="Feature groups">
    <div class="row">
      <h2>Rl’s feature groups</h2>
      <select class="push" aria-label="Measure" bind:value={measure}>
        {#each ERRORS as value (value)}<option {value}>{MEASURE_NAMES[value]}</option>{/each}
      </select>
    </div>
    <table>
      <thead>
        <tr>
          <th>Trained on</th><th class="number">{MEASURE_NAMES[measure]}</th><th class="nowrap">
            Worse · better
          </th>
        </tr>
      </thead>
      <tbody>
        {#each GROUP_CHOICES as groups (groups)}
          {const name = $derived(
            groups.length === 3
              ? 'all three'
              : listOf([...groups].map((group) => FEATURE_GROUPS[group])),
          )}
          <tr class={{ path: steps.some((step) => step.groups === groups) }}>
            <td>
              <button class="link" onclick={() => onselect(linearSystemName(groups))}>
                {capitalised(name)}
              </button>
            </td>
            <td class="number">{figure(errorOf(groups))}</td>
            <td><Bar share={changeOf(groups) / reach} /></td>
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="soft small">
      Backward elimination, in bold, drops {FEATURE_GROUPS[steps[1].removed!]} first and then
      {FEATURE_GROUPS[steps[2].removed!]}, so {FEATURE_GROUPS[steps[2].groups]} matter most here.
    </p>
  </section>
{/if}

<style>
  .path {
    font-weight: 620;
  }
</style>
