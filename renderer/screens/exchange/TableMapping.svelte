<script lang="ts">
  import type { TableRole, TableView } from '#shared/api/importing';
  import { count } from '#shared/domain/words';
  import type { ColumnUse } from '#shared/formats/tables/columns';
  import type { Draft } from './draft.svelte';

  let { draft, table }: { draft: Draft; table: TableView } = $props();

  const ROLES: Record<TableRole, string> = {
    essays: 'Essays, scores or prompts',
    roster: 'A roster or gradebook',
    ignore: 'Leave it out',
  };
  const USES: Record<ColumnUse['use'], string> = {
    text: 'The essay’s text',
    id: 'The essay’s id',
    prompt: 'Prompt',
    set: 'Set',
    student: 'Student',
    fold: 'Fold',
    score: 'A score',
    rater: 'The row’s reader',
    trait: 'The row’s trait',
    keep: 'Keep for filters',
    ignore: 'Ignore',
  };

  const has = (wanted: string) => table.columns.some(({ as }) => as.use === wanted);

  const setRole = (role: TableRole) =>
    draft.choose(({ tables }) => ({ tables: { ...tables, [table.name]: role } }));

  const setUse = (name: string, as: ColumnUse) =>
    draft.choose(({ columns = [] }) => ({
      columns: [...columns, { table: table.name, name, as }],
    }));
</script>

<section class="card stack" aria-label={table.name}>
  <div class="row">
    <h3>{table.name}</h3>
    <span class="soft">{count(table.rows, 'row')}</span>
    <label class="row push">
      It holds
      <select
        value={table.role}
        onchange={(event) => setRole(event.currentTarget.value as TableRole)}
      >
        {#each Object.entries(ROLES) as [role, title] (role)}<option value={role}>
            {title}
          </option>{/each}
      </select>
    </label>
  </div>
  {#if table.role === 'essays'}
    <details open={table.columns.length <= 12}>
      <summary>What its {count(table.columns.length, 'column')} hold</summary>
      <table class="dense">
        <tbody>
          {#each table.columns as { name, samples, as }, i (i)}
            <tr>
              <th scope="row">{name}</th>
              <td class="soft rest">{samples.join(' · ') || 'Empty'}</td>
              <td>
                <div class="use">
                  <select
                    aria-label="What {name} holds"
                    value={as.use}
                    onchange={({ currentTarget }) => {
                      const use = currentTarget.value as ColumnUse['use'];
                      setUse(name, use === 'score' ? { use, trait: name } : { use });
                    }}
                  >
                    {#each Object.entries(USES) as [use, title] (use)}<option value={use}>
                        {title}
                      </option>{/each}
                  </select>
                  {#if as.use === 'score'}
                    for
                    <input
                      aria-label="Trait of {name}"
                      placeholder={has('trait') ? 'the row’s trait' : 'organization'}
                      value={as.trait ?? ''}
                      onchange={(event) =>
                        setUse(name, { ...as, trait: event.currentTarget.value || undefined })}
                    />
                    by
                    <input
                      aria-label="Reader of {name}"
                      placeholder={has('rater') ? 'the row’s reader' : 'final'}
                      value={as.rater ?? ''}
                      onchange={(event) =>
                        setUse(name, { ...as, rater: event.currentTarget.value || undefined })}
                    />
                  {/if}
                </div>
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    </details>
  {/if}
</section>

<style>
  section {
    gap: 4px;
  }
  h3,
  th {
    overflow-wrap: anywhere;
  }
  th {
    min-width: 130px;
  }
  .use {
    display: flex;
    align-items: center;
    gap: 6px;
    width: max-content;
  }
  input {
    width: 116px;
  }
</style>
