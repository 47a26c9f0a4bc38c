<!-- A share from 0 to 1, typed as a percentage. -->
<script lang="ts">
  let { share = $bindable() }: { share: number } = $props();
</script>

<span>
  <input
    type="number"
    min="0"
    max="100"
    required
    bind:value={() => Math.round(share * 100), (value) => (share = (value ?? 0) / 100)}
  /> %
</span>
