<script lang="ts">
  let { keys }: { keys: [keys: string[], meaning: string][] } = $props();
</script>

<footer class="soft small">
  {#each keys as [names, meaning] (meaning)}
    <span>
      {#each names as name (name)}<kbd>{name}</kbd>{/each}{meaning}
    </span>
  {/each}
</footer>

<style>
  footer {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 4px clamp(12px, 1.3vw, 22px);
    padding: 10px 24px;
    border-top: 1px solid var(--line);
  }

  kbd {
    margin-right: 4px;
  }

  @media (max-height: 500px) {
    footer {
      display: none;
    }
  }
</style>
