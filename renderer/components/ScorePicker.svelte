<!-- A button for each point of a scale, or a list where the scale is long. -->
<script lang="ts">
  import { scalePoints, type Scale } from '#shared/domain/scale';
  import { inView } from './focus';

  interface Props {
    label: string;
    scale: Scale;
    score?: number;
    disabled?: boolean;
    onpick(score: number): void;
  }

  const MAX_BUTTONS = 21;
  const MAX_IN_A_ROW = 9;

  let { label, scale, score, disabled = false, onpick }: Props = $props();
  const points = $derived(scalePoints(scale));
  const columns = $derived(Math.ceil(points.length / Math.ceil(points.length / MAX_IN_A_ROW)));
</script>

<!-- The second click of a double click would score the next trait too. -->
{#if points.length <= MAX_BUTTONS}
  <div role="group" aria-label={label} style:--columns={columns} class={{ tight: columns > 7 }}>
    {#each points as point (point)}
      <button
        type="button"
        aria-pressed={point === score}
        {@attach point === score && inView}
        {disabled}
        onclick={({ detail }) => detail < 2 && onpick(point)}
      >
        {point}
      </button>
    {/each}
  </div>
{:else}
  <select
    aria-label={label}
    {disabled}
    value={score}
    onchange={({ currentTarget }) => {
      onpick(Number(currentTarget.value));
      currentTarget.blur();
    }}
  >
    <option value={undefined} disabled>Type a score from {scale.min} to {scale.max}</option>
    {#each points as point (point)}<option value={point}>{point}</option>{/each}
  </select>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 56px));
    gap: 4px;
  }

  button {
    height: 38px;
    padding: 0;
    font-size: 14px;
  }

  .tight {
    gap: 2px;
  }

  .tight button {
    height: 32px;
    font-size: 13px;
  }

  [aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
