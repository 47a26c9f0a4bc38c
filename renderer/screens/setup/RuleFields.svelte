<script lang="ts">
  import { describeRule } from '#shared/domain/resolution';
  import type { ResolutionRule } from '#shared/domain/rows';
  import Callout from '../../components/Callout.svelte';

  let { rule = $bindable() }: { rule: ResolutionRule } = $props();
</script>

<div class="columns" style:--column="240px" style:--gap="12px 20px">
  <label class="field">
    Steps apart that count as close <input
      type="number"
      min="0"
      required
      bind:value={rule.closeSteps}
    />
  </label>
  <label class="field">
    When scores are close
    <select bind:value={rule.whenClose}>
      <option value="mean">Take their mean</option>
      <option value="sum">Add them</option>
      <option value="higher">Take the higher</option>
    </select>
  </label>
  <label class="field">
    When they are apart
    <select bind:value={rule.whenApart}>
      <option value="adjudicator">Ask an adjudicator</option>
      <option value="thirdRead">Ask for a third read</option>
    </select>
  </label>
  <label class="field">
    Cut score on the readers’ scale
    <input
      type="number"
      step="any"
      placeholder="None"
      bind:value={() => rule.cutScore, (score) => (rule.cutScore = score ?? undefined)}
    />
  </label>
  {#if rule.whenClose !== 'higher'}
    <label class="field">
      Between two scale points, as 3.25
      <select bind:value={rule.between}>
        <option value="keep">Keep it exact</option>
        <option value="up">Round up</option>
        <option value="down">Round down</option>
        <option value="adjudicator">Ask an adjudicator</option>
      </select>
    </label>
  {/if}
  {#if rule.whenApart === 'thirdRead'}
    <label class="field">
      A third score right in the middle
      <select bind:value={rule.thirdReadTie}>
        <option value="middle">Stands by itself</option>
        <option value="higher">Pairs with the higher</option>
        <option value="adjudicator">Goes to an adjudicator</option>
      </select>
    </label>
  {/if}
</div>
<Callout>{describeRule(rule)}</Callout>
