<!-- In a reader's copy: how their work gets to the lead, and how more comes. -->
<script lang="ts">
  import { count } from '#shared/domain/words';
  import { dateAndTime } from '../client/dates';
  import { saveFile } from '../client/files';
  import { Query } from '../client/query.svelte';
  import { call } from '../client/session.svelte';
  import { attempt, toasts } from '../client/toasts.svelte';
  import FileButton from '../components/FileButton.svelte';
  import { outbox } from '../screens/annotate/outbox.svelte';
  import { openChosenPacket } from './openPacket';

  const status = new Query('packets.copyStatus', () => ({}));
  const { unsent = 0, returnedAt } = $derived(status.value ?? { returnedAt: undefined, unsent: 0 });

  async function send() {
    await outbox.emptied();
    const file = await call('packets.return', {});
    saveFile(file);
    toasts.show(`Give “${file.name}” to your lead. It holds all your work so far.`);
  }
</script>

<section aria-label="Your packet">
  <button class={{ primary: unsent }} onclick={() => attempt(send())}>Send work back</button>
  <p class="soft">
    {#if unsent}Work on {count(unsent, 'essay')} is not in a file for your lead yet.
    {:else if returnedAt}All your work is in the file of {dateAndTime(returnedAt)}.
    {:else}Saves a file for your lead, as often as you like.{/if}
  </p>
  <FileButton onchoose={openChosenPacket}>
    {#snippet control(choose)}
      <button class="link" onclick={choose}>Open a newer packet</button>
    {/snippet}
  </FileButton>
</section>

<style>
  section {
    display: grid;
    gap: 8px;
    padding: 14px 10px 0;
    border-top: 1px solid var(--line);
  }

  p,
  .link {
    font-size: 11.5px;
  }

  .link {
    justify-self: start;
  }

  @media (max-width: 760px) {
    section {
      display: flex;
      align-items: center;
      padding: 0 8px;
      border: 0;
    }

    p {
      display: none;
    }
  }
</style>
