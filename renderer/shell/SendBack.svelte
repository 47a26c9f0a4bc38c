<!-- In a reader's copy: how their work gets to the lead, and how more comes. -->
<script lang="ts">
  import type { CopyStatus } from '#shared/api/packets';
  import { count } from '#shared/domain/words';
  import { dateAndTime } from '../client/dates';
  import { saveFile } from '../client/files';
  import { Query } from '../client/query.svelte';
  import { call } from '../client/session.svelte';
  import { attempt, toasts } from '../client/toasts.svelte';
  import FileButton from '../components/FileButton.svelte';
  import { outbox } from '../screens/annotate/outbox.svelte';
  import { openChosenPacket } from './openPacket';

  // Asked again after each save, since an edit to a draft sends no notice.
  const status = new Query('packets.copyStatus', () => (outbox.size ? undefined : {}));
  const { unsent, offRecord, returnedAt } = $derived<CopyStatus>(
    status.value ?? { unsent: 0, offRecord: 0 },
  );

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
    {:else if returnedAt && !offRecord}Nothing new since {dateAndTime(returnedAt)}.
    {:else}Saves a file for your lead, as often as you like.{/if}
  </p>
  {#if offRecord}
    <p>
      Your work on {count(offRecord, 'essay')} stays here until your lead assigns you those again.
    </p>
  {/if}
  <FileButton onchoose={openChosenPacket}>
    {#snippet control(choose)}
      <button class="link" onclick={choose}>Open a newer packet…</button>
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
