<script lang="ts">
  import type { InvitationLink } from '#shared/api/sharing';
  import Callout from '../../components/Callout.svelte';
  import Dialog from '../../components/Dialog.svelte';

  let { links, onclose }: { links: InvitationLink[]; onclose(): void } = $props();
  const fields = $state<HTMLInputElement[]>([]);
  const copied = $state<boolean[]>([]);

  // The newer way to copy needs a permission, and the desktop app grants none.
  function copy(index: number) {
    fields[index].select();
    copied[index] = document.execCommand('copy');
  }
</script>

<Dialog title={links.length > 1 ? 'Invitation links' : 'Invitation link'} width={760} {onclose}>
  <Callout>
    Send each person their own link, privately: whoever has it works under that name. Copy it now,
    since Halfpoint does not keep it. A lost one is easily replaced.
  </Callout>
  <div>
    {#each links as { name, link }, index (link)}
      <strong>{name}</strong>
      <input
        bind:this={fields[index]}
        readonly
        value={link}
        aria-label="{name}’s link"
        onclick={({ currentTarget }) => currentTarget.select()}
      />
      <button type="button" aria-label="Copy {name}’s link" onclick={() => copy(index)}>
        {copied[index] ? '✓ Copied' : 'Copy'}
      </button>
    {/each}
  </div>
</Dialog>

<style>
  div {
    display: grid;
    grid-template-columns: fit-content(200px) minmax(0, 1fr) 100px;
    align-items: center;
    gap: 8px 12px;
    overflow-wrap: anywhere;
  }
</style>
