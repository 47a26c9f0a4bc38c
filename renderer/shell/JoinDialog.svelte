<script lang="ts">
  import { call, session } from '../client/session.svelte';
  import Dialog from '../components/Dialog.svelte';

  let { onclose }: { onclose(): void } = $props();
  let link = $state('');
</script>

<Dialog
  title="Join a team"
  action="Join"
  onsubmit={() => call('teams.join', { link }).then(() => session.refresh())}
  {onclose}
>
  <label class="field">
    Your invitation link <input bind:value={link} placeholder="https://…" required />
  </label>
  <p class="soft small">
    Your lead makes one for each person. The project opens in a window of its own, and your work is
    saved on the team’s server.
  </p>
</Dialog>
