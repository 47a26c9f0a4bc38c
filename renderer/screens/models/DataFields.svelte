<!-- The choices of what to learn from, which training and experiments share. -->
<script lang="ts">
  import { ARM_NAMES, ARMS, type Arm } from '#shared/learning/evaluation/dataset';
  import { session } from '../../client/session.svelte';

  interface Props {
    arm: Arm;
    perSet: boolean;
    arms?: readonly Arm[];
  }

  let { arm = $bindable(), perSet = $bindable(), arms = ARMS }: Props = $props();
</script>

<label class="field">
  Labels
  <select bind:value={arm}>
    {#each arms as value (value)}<option {value}>{ARM_NAMES[value]}</option>{/each}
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
