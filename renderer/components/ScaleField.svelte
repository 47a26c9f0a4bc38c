<script lang="ts">
  import type { Scale } from '#shared/domain/scale';

  let { scale = $bindable(), label = 'Scale' }: { scale: Scale; label?: string } = $props();
</script>

<div class="row" role="group" aria-label={label}>
  <label class="row">From <input type="number" step="any" required bind:value={scale.min} /></label>
  <label class="row">to <input type="number" step="any" required bind:value={scale.max} /></label>
  <label class="row">
    in steps of <input type="number" step="any" required bind:value={scale.step} />
  </label>
</div>
