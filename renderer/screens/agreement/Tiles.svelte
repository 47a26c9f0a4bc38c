<!-- The few figures that people look for first. -->
<script lang="ts">
  let { tiles }: { tiles: { name: string; value: string; reading: string; hint?: string }[] } =
    $props();
</script>

<dl>
  {#each tiles as { name, value, reading, hint } (name)}
    <div class="card" title={hint}>
      <dt class="soft small">{name}</dt>
      <dd><strong>{value}</strong> <span class="soft small">{reading}</span></dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(112px, 1fr));
    gap: 8px;
  }

  .card {
    padding: 10px 12px;
  }

  strong {
    display: block;
    font-size: 22px;
    line-height: 1.3;
  }

  span {
    display: block;
    white-space: pre-line;
  }
</style>
