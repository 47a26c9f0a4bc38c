<!-- What a system's figures mean, in a few sentences. -->
<script lang="ts">
  import { strengthOf } from '#shared/agreement/metrics';
  import { decimal, percent } from '#shared/domain/words';
  import { SIGNIFICANT, testsOf } from '#shared/learning/evaluation/report';
  import type { Results } from '#shared/learning/evaluation/results';

  let { results, system }: { results: Results; system: string } = $props();

  const named = (name: string) => results.systems.find((result) => result.system === name);
  const own = $derived(named(system));
  const average = $derived(named('Avg'));
  const test = $derived(testsOf(results, system, 'Avg')?.s3);
  const { humans } = $derived(results);
</script>

{#if own}
  <p>
    On essays that it had not seen, {system} gave the gold score {percent(1 - own.s1)} of the time and
    was {decimal(own.s2)} points off on average{own.qwk === null
      ? ''
      : `; its agreement is ${strengthOf(own.qwk)}`}.
    {#if test && average}
      {#if test.p >= SIGNIFICANT}
        So far it is not clearly better than giving every essay the average.
      {:else if test.t < 0}
        Its squared error is {percent(1 - own.s3 / average.s3)} below that of giving every essay the average.
      {:else}
        It does worse than giving every essay the average.
      {/if}
    {/if}
    {#if humans}Two readers are {decimal(humans.s2)} points apart on average.{/if}
  </p>
{/if}
