<script lang="ts">
  import { capitalised } from '#shared/domain/words';
  import { Query } from '../client/query.svelte';
  import { call, session } from '../client/session.svelte';
  import { attempt } from '../client/toasts.svelte';
  import Choice from './Choice.svelte';
  import Doorway from './Doorway.svelte';

  const people = new Query('people.choices', () => ({}));
  const hasLead = $derived(people.value?.some(({ role }) => role === 'lead') ?? true);
  let name = $state('');

  function join(event: SubmitEvent) {
    event.preventDefault();
    void attempt(call('people.join', { name }).then(({ key }) => session.become(key)));
  }
</script>

<Doorway
  title="Who are you?"
  lead="Your work in {session.status?.project?.name} is saved under your name."
>
  <div class="columns" style:--column="170px" style:--gap="10px">
    {#each people.value ?? [] as { key, name, role } (key)}
      <Choice
        title={name}
        detail={capitalised(role)}
        onclick={() => attempt(session.become(key))}
      />
    {/each}
  </div>
  {#if !session.isCopy}<form class="row" onsubmit={join}>
      <label class="row">
        Someone else <input bind:value={name} placeholder="Your name" required />
      </label>
      <button class="primary">{hasLead ? 'Join as a reader' : 'Join as the lead'}</button>
    </form>{/if}
  <p>
    <button class="link" onclick={() => attempt(call('projects.close', {}))}>
      Close this project
    </button>
  </p>
</Doorway>
