<script lang="ts" generics="Name extends string">
  import { unsaved } from '../shell/unsaved';

  let { tabs, current = $bindable() }: { tabs: Partial<Record<Name, string>>; current: Name } =
    $props();
</script>

<div>
  {#each Object.entries(tabs) as [name, title] (name)}
    <button
      aria-pressed={name === current}
      onclick={() => unsaved.allowsLeaving() && (current = name as Name)}
    >
      {title}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0 22px;
    border-bottom: 1px solid var(--line);
  }

  button {
    margin-bottom: -1px;
    padding: 6px 0;
    border-width: 0 0 2px;
    border-color: transparent;
    border-radius: 0;
    background: none;
    color: var(--soft);
  }

  /* Otherwise a tab under the pointer would look like the open one. */
  [aria-pressed='false']:hover:enabled {
    border-color: var(--line);
    color: var(--ink);
  }

  [aria-pressed='true'] {
    border-color: var(--accent);
    color: var(--ink);
  }
</style>
