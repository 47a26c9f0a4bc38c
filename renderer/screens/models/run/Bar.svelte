<!-- A bar in a table cell, growing left or right from the middle. `share` runs from −1 to 1. -->
<script lang="ts">
  let { share }: { share: number } = $props();
</script>

<div aria-hidden="true">
  <span class={{ below: share < 0 }} style:width="{Math.min(Math.abs(share) || 0, 1) * 50}%"></span>
</div>

<style>
  div {
    position: relative;
    width: 80px;
    height: 16px;
    background: linear-gradient(var(--edge), var(--edge)) center / 1px 100% no-repeat;
  }

  span {
    position: absolute;
    inset: 3px auto 3px 50%;
    background: var(--accent);
  }

  .below {
    inset-inline: auto 50%;
    background: var(--warn);
  }
</style>
