<!-- The few figures that people look for first. -->
<script lang="ts">
  let { tiles }: { tiles: { name: string; value: string; reading: string; hint?: string }[] } =
    $props();
</script>

<dl class="columns" style:--column="125px" style:--gap="8px">
  {#each tiles as { name, value, reading, hint } (name)}
    <div class="card" title={hint}>
      <dt class="soft small">{name}</dt>
      <dd><strong>{value}</strong> <span class="soft small">{reading}</span></dd>
    </div>
  {/each}
</dl>

<style>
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
