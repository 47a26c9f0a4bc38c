<!-- The choices of what to learn from, which training and experiments share. -->
<script lang="ts">
  import { ARM_NAMES, ARMS, type Arm } from '#shared/learning/evaluation/dataset';
  import { session } from '../../client/session.svelte';

  let { arm = $bindable(), perSet = $bindable() }: { arm: Arm; perSet: boolean } = $props();
</script>

<label class="field">
  Labels
  <select bind:value={arm}>
    {#each ARMS as value (value)}<option {value}>{ARM_NAMES[value]}</option>{/each}
  </select>
</label>
{#if session.overview.sets.length > 1}
  <label class="field" title="Sets on different scales always get their own.">
    Essay sets
    <select bind:value={perSet}>
      <option value={false}>Share a model</option>
      <option value={true}>One model each</option>
    </select>
  </label>
{/if}
