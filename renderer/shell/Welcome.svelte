<script lang="ts">
  import type { MenuCommand } from '#shared/api/protocol';
  import { session } from '../client/session.svelte';
  import FileButton from '../components/FileButton.svelte';
  import RatingsButton from '../screens/agreement/RatingsButton.svelte';
  import Choice from './Choice.svelte';
  import Doorway from './Doorway.svelte';
  import { openChosenPacket } from './openPacket';
  import JoinedTeams from './JoinedTeams.svelte';

  let { run }: { run(command: MenuCommand): void } = $props();
</script>

<Doorway
  title="Halfpoint"
  lead="Score how well essays are organized, correct their labels, see how far readers agree, and train a scorer on the result. Everything stays on this machine."
>
  <div class="columns" style:--column="230px" style:--gap="10px">
    <Choice
      title="Open the sample"
      detail="Try it on 60 model-written essays"
      onclick={() => run({ name: 'sample' })}
    />
    <Choice
      title="New project"
      detail="Start with your own essays"
      onclick={() => run({ name: 'new' })}
    />
    <Choice
      title="Open a project"
      detail="Choose its folder"
      onclick={() => run({ name: 'open' })}
    />
    <FileButton onchoose={openChosenPacket}>
      {#snippet control(choose)}
        <Choice title="Open a packet" detail="Essays that your lead sent you" onclick={choose} />
      {/snippet}
    </FileButton>
  </div>
  <JoinedTeams onjoin={() => run({ name: 'join' })} />
  {#if session.status?.recent.length}
    <h2>Recent projects</h2>
    <div class="stack recent">
      {#each session.status.recent as { name, folder } (folder)}
        <Choice title={name} detail={folder} onclick={() => run({ name: 'recent', folder })} />
      {/each}
    </div>
  {/if}
  <div class="row more">
    <button class="link" onclick={() => run({ name: 'backups' })}>
      Restore a project from a backup
    </button>
    <RatingsButton />
  </div>
</Doorway>

<style>
  .more {
    column-gap: 28px;
  }

  .recent {
    gap: 6px;
  }
</style>
