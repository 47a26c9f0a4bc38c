<!-- How often a clue fires, and how often people overrule the label that it backs. -->
<script lang="ts">
  import { grouped, percent } from '#shared/domain/words';
  import type { Firing } from '#shared/labelling/audit';
  import { navigation } from '../../shell/navigation.svelte';

  /** `isCounted` is false for a clue that has not been saved. */
  let { name, firing, isCounted }: { name: string; firing?: Firing; isCounted: boolean } = $props();
</script>

<td class="number">{isCounted ? grouped(firing?.fired ?? 0) : ''}</td>
<td class="number">
  {#if isCounted && firing?.overruled}
    <button
      type="button"
      class="link"
      onclick={() => navigation.showEssays(`Overruled: ${name}`, firing.overruledIn)}
    >
      {grouped(firing.overruled)} of {grouped(firing.checked)} ({percent(
        firing.overruled / firing.checked,
      )})
    </button>
  {:else if isCounted && firing?.checked}0 of {grouped(firing.checked)}
  {:else if isCounted}<span class="soft">none checked</span>{/if}
</td>
