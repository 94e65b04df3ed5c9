-- :checkhealth deskcheck
local program = require('deskcheck.program')
local health = vim.health

local M = {}

local function check_program()
  local cmd = vim.lsp.config.deskcheck.cmd
  local path = type(cmd) == 'table' and cmd[1] or cmd == program.start and program.find()
  if cmd == program.start and not path then
    return health.error(program.not_found, program.how_to_install)
  elseif type(cmd) == 'table' and vim.fn.executable(path or '') == 0 then
    return health.error(('Your `cmd` names %s, which is not a program.'):format(path), 'Mend or remove it.')
  elseif not path or type(cmd) == 'table' and cmd[#cmd] ~= 'server' then
    return health.info('Your own `cmd` starts the server.')
  end
  local command = type(cmd) == 'table' and vim.list_slice(cmd, 1, #cmd - 1) or { path }
  table.insert(command, '--version')
  local started, process = pcall(vim.system, command, { text = true })
  local result = started and process:wait(20000) or { stderr = started and 'No answer.' or process }
  if result.code == 0 then
    health.ok(('%s: %s'):format(vim.trim(result.stdout), path))
  else
    health.error(('%s does not run: %s'):format(path, vim.trim(result.stderr or '')), program.how_to_install)
  end
end

local function check_enabled()
  -- The first releases of 0.11 cannot say.
  if vim.lsp.is_enabled and not vim.lsp.is_enabled('deskcheck') then
    health.warn('deskcheck is not enabled.', "Add vim.lsp.enable('deskcheck') to init.lua.")
  end
end

local function check_documents()
  local client = vim.lsp.get_clients({ name = 'deskcheck' })[1]
  if not client then
    health.info('No server is running. One starts when you open a document, such as a .tex, .typ or .md file.')
    return health.info('If one has stopped, its log is in ' .. vim.lsp.log.get_filename())
  end
  for bufnr in vim.spairs(client.attached_buffers) do
    local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(bufnr), ':~:.')
    local status = require('deskcheck').status(bufnr)
    health.ok(status and ('%s: %s'):format(name, status.text) or name)
    for _, skipped in ipairs(status and status.skipped or {}) do
      health.info(('%s did not run: %s'):format(skipped.rule, skipped.reason))
    end
  end
end

function M.check()
  health.start('Set-up')
  if vim.fn.has('nvim-0.11') == 0 then
    return health.error('deskcheck needs Neovim 0.11 or later.')
  end
  check_program()
  check_enabled()
  health.start('Documents')
  check_documents()
end

return M
