-- What a user does in editor-workspace, through Neovim's own commands.

--- Long enough for Cargo to build the compiler.
local FIRST_BUILD_MS = 15 * 60 * 1000
local ANSWER_MS = 30 * 1000

---@param what string
---@param holds fun(): any
---@param patience integer?
local function expect(what, holds, patience)
  if not vim.wait(patience or ANSWER_MS, function() return holds() and true or false end, 50) then
    local messages = vim.tbl_map(function(each) return each.lnum + 1 .. ': ' .. each.message end, vim.diagnostic.get())
    error(('not so: %s\ndiagnostics: %s'):format(what, vim.inspect(messages)), 2)
  end
  io.write('ok: ', what, '\n')
end

---@param buffer integer
---@return string
local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

---@param buffer integer
---@return vim.Diagnostic[]
local function errors(buffer)
  return vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR })
end

---@param pattern string
local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, 'c') > 0, pattern)
end

---@param title string A part of the title of the action at the cursor.
local function act(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find(title, 1, true) ~= nil end })
end

---@param part string
---@return boolean
local function a_popup_shows(part)
  return vim.iter(vim.api.nvim_list_wins()):any(function(window)
    local is_popup = vim.api.nvim_win_get_config(window).relative ~= ''
    return is_popup and text(vim.api.nvim_win_get_buf(window)):find(part, 1, true) ~= nil
  end)
end

vim.cmd.edit('shaders/lit.hlsl')
local shader = vim.api.nvim_get_current_buf()
expect('the server starts', function() return #vim.lsp.get_clients({ bufnr = shader }) == 1 end)
local client = vim.lsp.get_clients({ bufnr = shader })[1]
expect('it runs the build script, and learns the permutations', function()
  local command = { command = 'hlsl.permutations', arguments = { vim.uri_from_bufnr(shader) } }
  local answer = client:request_sync('workspace/executeCommand', command, ANSWER_MS)
  return answer and answer.result and #answer.result.labels == 2
end, FIRST_BUILD_MS)
expect("the build's include folder and define leave no error", function() return #errors(shader) == 0 end)

go_to('dpeth')
expect('the inactive branch is dimmed', function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos() or {}
  return tokens[1] and tokens[1].type == 'comment'
end)
act('FOG=1')
expect('another permutation shows its error', function()
  return #errors(shader) == 1 and errors(shader)[1].lnum == vim.fn.line('.') - 1
end)
act('depth')
expect('a quick fix mends it', function() return text(shader):find('exp(-depth)', 1, true) and #errors(shader) == 0 end)

go_to('fog_colour,')
vim.lsp.buf.hover()
expect("hover shows a member's comment", function() return a_popup_shows('What distant things fade to.') end)
vim.lsp.inlay_hint.enable()
expect('members have inlay hints', function() return #vim.lsp.inlay_hint.get({ bufnr = shader }) >= 3 end)

go_to('normal);')
vim.lsp.buf.signature_help()
expect('a call shows its signature', function() return a_popup_shows('diffuse(Light light, float3 normal)') end)

go_to('return')
vim.fn.append(vim.fn.line('.') - 1, '    /* é😀 */ lights[0].')
vim.cmd('normal! k')
vim.o.virtualedit = 'onemore'
vim.fn.cursor(vim.fn.line('.'), vim.fn.col('$'))
local completion = client:request_sync('textDocument/completion', vim.lsp.util.make_position_params(0, client.offset_encoding), ANSWER_MS)
local labels = vim.tbl_map(function(item) return item.label end, completion.result.items or completion.result)
table.sort(labels)
expect('a broken line completes members', function() return vim.deep_equal(labels, { 'direction', 'radiance' }) end)
vim.cmd.delete()

go_to('diffuse')
vim.lsp.buf.definition()
expect('definition opens the header', function() return vim.fn.expand('%:t') == 'light.hlsli' end)
local header = vim.api.nvim_get_current_buf()
assert(vim.fn.expand('<cword>') == 'diffuse')

vim.cmd('s/diffuse/difuse/')
vim.cmd.split('shaders/lit.hlsl')
expect('an unsaved header breaks the shader', function() return #errors(shader) == 1 end)
vim.cmd.close()
vim.cmd('s/difuse/diffuse/')
expect('and mends it again', function() return #errors(shader) == 0 end)

go_to('diffuse')
vim.lsp.buf.rename('lambert')
expect('rename changes both files', function() return text(shader):find('lambert') and text(header):find('lambert') end)

vim.cmd.wall()
local build = vim.system({ 'cargo', 'check', '--quiet' }):wait()
expect('Cargo builds the result', function() return assert(build.code == 0, build.stderr) end)

client:stop()
expect('the server ends', function() return #vim.lsp.get_clients() == 0 end)
