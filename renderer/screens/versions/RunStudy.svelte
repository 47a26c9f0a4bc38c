<!-- For a lead: the choice of a system, and the button that trains it. -->
<script lang="ts">
  import type { SystemInfo } from '#shared/learning/catalogue';
  import { isRunning } from '../../client/project';
  import { session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';

  interface Props {
    systems: readonly SystemInfo[];
    /** The one chosen at first. */
    system: string;
    action: string;
    run(system: string): Promise<unknown>;
  }

  let { systems, system, action, run }: Props = $props();
  const isBusy = $derived(isRunning('study'));
</script>

{#if session.may('lead')}
  <div class="row">
    <button class="primary" disabled={isBusy} onclick={() => attempt(run(system))}>{action}</button>
    <select aria-label="System" bind:value={system}>
      {#each systems as { name } (name)}<option>{name}</option>{/each}
    </select>
    <span class="soft small">{systems.find(({ name }) => name === system)?.summary}</span>
  </div>
{/if}
