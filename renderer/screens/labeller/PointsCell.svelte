<script lang="ts">
  import { session } from '../../client/session.svelte';

  let { clue, points = $bindable() }: { clue: string; points: number } = $props();
</script>

<td>
  <input
    type="number"
    min="0"
    max="100"
    step="any"
    aria-label="Points for {clue}"
    disabled={!session.may('lead')}
    bind:value={() => points, (value) => (points = value ?? 0)}
  />
</td>

<style>
  td input[type='number'] {
    min-height: 28px;
    padding-block: 2px;
  }
</style>
