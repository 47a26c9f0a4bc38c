<script lang="ts">
  import type { Board, Member } from '#shared/api/team';
  import { capitalised } from '#shared/domain/words';
  import { dateAndTime } from '../../client/dates';
  import { session } from '../../client/session.svelte';
  import { navigation } from '../../shell/navigation.svelte';

  let { board, onedit }: { board: Board; onedit(member: Member): void } = $props();

  /** Where everyone takes the next essay, nobody has a number to reach. */
  const hasShares = $derived(session.overview.settings.queue === 'assigned');

  const PRACTICE = {
    none: ['', ''],
    practising: ['', 'Practising'],
    passed: ['good', 'Passed'],
    failed: ['bad', 'Not passed'],
    excused: ['', 'Excused'],
  };
</script>

<table>
  <thead>
    <tr>
      <th>Person</th>
      <th>Role</th>
      <th>Progress</th>
      {#if board.uses.practice}<th>Practice</th>{/if}
      {#if board.uses.check}<th>Check essays</th>{/if}
      <th>Last submitted</th>
      <th><span class="unseen">Actions</span></th>
    </tr>
  </thead>
  <tbody>
    {#each board.members as member (member.key)}
      {const { key, name, role, active, done, left, skipped, practice, checks, lastSubmittedAt } =
        $derived(member)}
      <tr>
        <th>
          {name}
          {#if !active}<span class="tag">Left</span>{/if}
        </th>
        <td>{capitalised(role)}</td>
        <td class="nowrap">
          {#if done + left}
            {#if hasShares}<progress value={done} max={done + left} aria-label="{name}’s progress"
              ></progress>{/if}
            <button class="link" onclick={() => navigation.go('essays', { reader: key })}>
              {done}
              {hasShares ? `of ${done + left}` : 'read'}
            </button>
            {#if skipped}<span class="soft">{skipped} skipped</span>{/if}
          {:else}<span class="soft">No essays yet</span>{/if}
        </td>
        {#if board.uses.practice}
          {const [tone, words] = $derived(PRACTICE[practice.status])}
          <td>
            {#if words}<span class={['tag', tone]}>{words}</span>{/if}
            {#if practice.scores}<span class="soft small">
                {practice.close} of {practice.scores} close
              </span>{/if}
          </td>
        {/if}
        {#if board.uses.check}<td>
            {checks.scores ? `${checks.close} of ${checks.scores} close` : ''}
          </td>{/if}
        <td class="soft">{lastSubmittedAt ? dateAndTime(lastSubmittedAt) : ''}</td>
        <td class="number">
          <button class="link" aria-label="Edit {name}" onclick={() => onedit(member)}>Edit</button>
        </td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  progress {
    width: clamp(50px, 9vw, 140px);
    margin-right: 8px;
  }
</style>
