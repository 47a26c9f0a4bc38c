<script lang="ts">
  import { SYSTEMS, type SystemInfo } from '#shared/learning/catalogue';
  import { difference, union } from 'es-toolkit';

  let { chosen = $bindable() }: { chosen: string[] } = $props();
  let showsVariants = $state(false);
  let pointed = $state.raw<SystemInfo>();

  const FAMILIES: Record<SystemInfo['family'], string> = {
    baseline: 'Baselines',
    organization: 'Organization (2010 paper)',
    style: 'Style (2013 paper)',
    combined: 'Everything together',
  };

  const rows = $derived(
    Object.entries(FAMILIES).map(([family, title]) => ({
      title,
      systems: SYSTEMS.filter(
        (system) =>
          system.family === family &&
          (showsVariants || !system.variantOf || chosen.includes(system.name)),
      ),
    })),
  );

  const toggle = (names: string[], on: boolean) =>
    (chosen = (on ? union : difference)(chosen, names));
</script>

<div class="families">
  {#each rows.filter(({ systems }) => systems.length) as { title, systems } (title)}
    {const names = $derived(systems.map(({ name }) => name))}
    {const ticked = $derived(names.filter((name) => chosen.includes(name)).length)}
    <label class="family">
      <input
        type="checkbox"
        checked={ticked === names.length}
        indeterminate={ticked > 0 && ticked < names.length}
        onchange={(event) => toggle(names, event.currentTarget.checked)}
      />
      {title}
    </label>
    <div class="row" role="group" aria-label={title}>
      {#each systems as system (system.name)}
        {const { name } = $derived(system)}
        <label onpointerenter={() => (pointed = system)} onfocusin={() => (pointed = system)}>
          <input
            type="checkbox"
            checked={chosen.includes(name)}
            onchange={(event) => toggle([name], event.currentTarget.checked)}
          />
          {name}
        </label>
      {/each}
    </div>
  {/each}
  <button type="button" class="link small" onclick={() => (showsVariants = !showsVariants)}>
    {showsVariants ? 'Hide' : 'Show'} variants
  </button>
  <p class="soft small" aria-live="polite">
    {#if pointed}<strong>{pointed.name}:</strong> {pointed.summary}{:else}Point at a system to see
      what it does.{/if}
  </p>
</div>

<style>
  .families {
    display: grid;
    grid-template-columns: max-content 1fr;
    gap: 10px 24px;
    justify-items: start;
  }

  .family {
    font-weight: 560;
  }

  label {
    white-space: nowrap;
  }
</style>
