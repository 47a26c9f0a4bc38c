<script lang="ts">
  import LabelChip from './LabelChip.svelte';
  import type { UnitLabel } from './unitLabel';

  let { labels, most = Infinity }: { labels: readonly UnitLabel[]; most?: number } = $props();
</script>

<span class="outline">
  {#each labels.slice(0, most) as { label, checked, changed }, index (index)}
    <LabelChip kind="paragraph" id={label} {checked} {changed} />
  {/each}
  {#if labels.length > most}<span class="soft small">+{labels.length - most}</span>{/if}
</span>

<style>
  .outline {
    display: inline-flex;
    flex-wrap: wrap;
    gap: 4px;
    vertical-align: middle;
  }
</style>
