<script lang="ts">
  import type { InvitationLink, Invitee } from '#shared/api/sharing';
  import { capitalised, count } from '#shared/domain/words';
  import { dateAndTime } from '../../client/dates';
  import { Query } from '../../client/query.svelte';
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Page from '../../components/Page.svelte';
  import AddPeopleDialog from '../team/AddPeopleDialog.svelte';
  import LinksDialog from './LinksDialog.svelte';
  import StartSharing from './StartSharing.svelte';

  const query = new Query('sharing.status', () => ({}));
  let links = $state.raw<InvitationLink[]>();
  let ending = $state.raw<{ person: Invitee; renews: boolean }>();
  let isAdding = $state(false);

  const people = $derived(query.value?.people ?? []);
  const connected = $derived(people.filter(({ isConnected }) => isConnected).length);
  const uninvited = $derived(
    people.filter(({ key, invitedAt }) => !invitedAt && key !== session.overview.me.key),
  );
  /** A new link would shut a guest out before they could copy it. */
  const isOwnLink = (key: string) => session.isGuest && key === session.overview.me.key;

  async function invite(invitees: Invitee[]) {
    links = await call('sharing.invite', { people: invitees.map(({ key }) => key) });
  }
</script>

<Page title="Sharing">
  {#snippet actions()}
    <button onclick={() => (isAdding = true)}>Add people</button>
    {#if query.value?.address && uninvited.length}
      <button class="primary" onclick={() => attempt(invite(uninvited))}>
        Invite {uninvited.length === 1
          ? uninvited[0].name
          : `all ${uninvited.length} without a link`}
      </button>
    {/if}
  {/snippet}
  <Loaded {query}>
    {#snippet children({ address })}
      <section class="card stack">
        {#if address}
          <div class="row">
            <h2>Shared at {new URL(address.url).host}</h2>
            <span class={['tag', { good: connected }]}>
              {connected ? count(connected, 'person', 'people') : 'Nobody'} connected
            </span>
            {#if !session.isGuest}
              <button class="push" onclick={() => attempt(call('sharing.stop', {}))}>
                Stop sharing
              </button>
            {/if}
          </div>
          <p class="soft">
            Each person comes in by a link of their own, over an encrypted connection, and gets only
            what their role allows.
            {#if !session.isGuest}Keep this computer awake and the project open while they work.{/if}
          </p>
          {#if address.fingerprint}
            <details>
              <summary>A browser warns about the certificate at first. Is that safe?</summary>
              <p class="soft">
                No authority vouches for this server’s certificate, so a browser asks before it goes
                on. The warning can show the certificate’s SHA-256 fingerprint: go on if it is the
                one below. The Halfpoint app checks this by itself and shows no warning.
              </p>
              <code>{address.fingerprint.toUpperCase().replace(/..(?!$)/g, '$& ')}</code>
            </details>
          {/if}
        {:else}
          <StartSharing />
        {/if}
      </section>
      <section class="card">
        <table>
          <thead>
            <tr>
              <th>Person</th><th>Role</th><th>Link</th>
              <th><span class="unseen">Actions</span></th>
            </tr>
          </thead>
          <tbody>
            {#each people as person (person.key)}
              {const { key, name, role, invitedAt, isConnected } = $derived(person)}
              <tr>
                <th>
                  {name}
                  {#if isConnected}<span class="tag good">Connected</span>{/if}
                </th>
                <td>{capitalised(role)}</td>
                <td class="soft">{invitedAt ? `Made ${dateAndTime(invitedAt)}` : 'None'}</td>
                <td class="number">
                  {#if address && !invitedAt}
                    <button
                      class="link"
                      aria-label="Make a link for {name}"
                      onclick={() => attempt(invite([person]))}
                    >
                      Make a link
                    </button>
                  {:else if invitedAt && !isOwnLink(key)}
                    {#if address}
                      <button
                        class="link"
                        aria-label="New link for {name}"
                        onclick={() => (ending = { person, renews: true })}
                      >
                        New link
                      </button>
                    {/if}
                    <button
                      class="link"
                      aria-label="Revoke {name}’s link"
                      onclick={() => (ending = { person, renews: false })}
                    >
                      Revoke
                    </button>
                  {/if}
                </td>
              </tr>
            {/each}
          </tbody>
        </table>
      </section>
    {/snippet}
  </Loaded>
</Page>

{#if isAdding}<AddPeopleDialog onclose={() => (isAdding = false)} />{/if}
{#if ending}
  {const { person, renews } = $derived(ending)}
  <Dialog
    title="{renews ? 'Replace' : 'Revoke'} {person.name}’s link?"
    action={renews ? 'Make a new link' : 'Revoke'}
    danger={!renews}
    onsubmit={() => (renews ? invite([person]) : call('sharing.revoke', { person: person.key }))}
    onclose={() => (ending = undefined)}
  >
    <p>
      The link that they have stops working at once, also where it is open now. Their work and their
      queue stay as they are.
    </p>
  </Dialog>
{:else if links}
  <LinksDialog {links} onclose={() => (links = undefined)} />
{/if}

<style>
  td button + button {
    margin-left: 14px;
  }

  details p {
    max-width: 80ch;
    margin: 6px 0;
  }
</style>
