<script lang="ts">
  import { Query } from '../../client/query.svelte';
  import { call } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import { navigation } from '../../shell/navigation.svelte';

  const choices = new Query('sharing.choices', () => ({}));
  let chosen = $state<{ host?: string; port?: number | null }>({});
  const host = $derived(chosen.host ?? choices.value?.networks[0].host ?? '');
  const port = $derived(chosen.port === undefined ? choices.value?.port : chosen.port);

  function start(event: SubmitEvent) {
    event.preventDefault();
    void attempt(call('sharing.start', { host, port: port! }));
  }
</script>

<h2>Work together from several computers</h2>
<p class="soft">
  Sharing is off. Turn it on, and people on your network can join by a link that you give each of
  them, in a browser or in this app. The project stays on this computer, and sharing ends when you
  close it. Links go on working when you share again with the same address and port.
</p>
{#if choices.value}
  <form class="row" onsubmit={start}>
    <label class="field">
      Address
      <select bind:value={() => host, (value) => (chosen.host = value)}>
        {#each choices.value.networks as network (network)}
          <option value={network.host}>{network.host} ({network.name})</option>
        {/each}
      </select>
    </label>
    <label class="field">
      Port
      <input
        type="number"
        min="0"
        max="65535"
        required
        bind:value={() => port, (value) => (chosen.port = value)}
      />
    </label>
    <button class="primary">Share on this network</button>
  </form>
{/if}
<p class="soft">
  No network in common? Send each reader a packet from <button
    class="link"
    onclick={() => navigation.start('team')}
  >
    Team
  </button>.
</p>

<style>
  p {
    max-width: 80ch;
  }
</style>
