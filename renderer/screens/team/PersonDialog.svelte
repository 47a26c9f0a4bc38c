<script lang="ts">
  import type { Member } from '#shared/api/team';
  import { count } from '#shared/domain/words';
  import { untrack } from 'svelte';
  import { call, session } from '../../client/session.svelte';
  import { toasts } from '../../client/toasts.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import ExclusionField from './ExclusionField.svelte';
  import { handedOver } from './outcome';
  import RoleSelect from './RoleSelect.svelte';

  let { member, onclose }: { member: Member; onclose(): void } = $props();
  const {
    key: person,
    name,
    role,
    active,
    exclusions,
    excused = false,
    practice,
    left,
  } = untrack(() => member);
  const draft = $state({ name, role, active, exclusions: structuredClone(exclusions), excused });
  let repeatsPractice = $state(false);
  let handsOver = $state(false);

  async function save() {
    let moved = await call('team.update', { person, ...draft });
    if (repeatsPractice) await call('team.repeatPractice', { person });
    if (handsOver && draft.active) moved = await call('team.handOver', { person });
    toasts.show(moved.reads || moved.unfilled ? handedOver(moved) : 'Saved.', moved.unfilled > 0);
  }

  const exclude = () =>
    draft.exclusions.push({ column: session.overview.columns[0] ?? 'set', value: '' });
</script>

<Dialog title={name} action="Save" onsubmit={save} {onclose}>
  <label class="field">Name <input bind:value={draft.name} required /></label>
  <RoleSelect bind:role={draft.role} />
  <div class="row">
    <p>
      <strong>Essays that they never get</strong> <small>Such as those of their own class</small>
    </p>
    <button type="button" class="link push" onclick={exclude}>Add an exclusion</button>
  </div>
  {#each draft.exclusions as exclusion, index (exclusion)}
    <ExclusionField
      bind:exclusion={draft.exclusions[index]}
      onremove={() => draft.exclusions.splice(index, 1)}
    />
  {/each}
  {#if practice.essays}
    <label>
      <input type="checkbox" bind:checked={draft.excused} /> May read without passing the practice round
    </label>
  {/if}
  {#if practice.done}
    <label>
      <input type="checkbox" bind:checked={repeatsPractice} /> Let them do the practice round again
    </label>
  {/if}
  {#if left && session.overview.settings.queue === 'assigned'}
    <label>
      <input type="checkbox" bind:checked={handsOver} /> Give the essays that they have not begun to others
    </label>
  {/if}
  <label>
    <input
      type="checkbox"
      bind:checked={() => !draft.active, (hasLeft) => (draft.active = !hasLeft)}
    />
    Has left the project
    <small>
      Their submitted work stays{left
        ? `, and others take their ${count(left, 'unfinished read')}`
        : ''}.
    </small>
  </label>
</Dialog>
