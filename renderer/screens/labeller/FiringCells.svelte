<!-- How often a clue fires, and how often people overrule the label that it backs. -->
<script lang="ts">
  import { percent } from '#shared/domain/words';
  import type { Firing } from '#shared/labelling/audit';
  import { navigation } from '../../shell/navigation.svelte';

  /** `isCounted` is false for a clue that has not been saved. */
  let { name, firing, isCounted }: { name: string; firing?: Firing; isCounted: boolean } = $props();
  const number = (n = 0) => n.toLocaleString('en-US');
</script>

<td class="number">{isCounted ? number(firing?.fired) : ''}</td>
<td class="number">
  {#if isCounted && firing?.overruled}
    <button
      type="button"
      class="link"
      onclick={() => navigation.showEssays(`Overruled: ${name}`, firing.overruledIn)}
    >
      {number(firing.overruled)} of {number(firing.checked)} ({percent(
        firing.overruled / firing.checked,
      )})
    </button>
  {:else if isCounted && firing?.checked}0 of {number(firing.checked)}
  {:else if isCounted}<span class="soft">none checked</span>{/if}
</td>
