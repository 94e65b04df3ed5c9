-- Which buffers and folders the server is told about.
local M = {}

M.config_filetypes = { 'toml', 'json', 'yaml' }
local config_names = { 'deskcheck.toml', 'paperlint.json', 'chaff.yaml' }

--- A rule's page is to be read: it is neither edited by accident nor checked.
function M.mark_as_rule_page(bufnr)
  if not vim.api.nvim_buf_is_loaded(bufnr) then
    vim.b[bufnr].deskcheck_rule_page = true
    vim.fn.bufload(bufnr)
    vim.bo[bufnr].readonly = true
  end
end

--- A file that projects extend may have any name, so it is known by its tables.
local function is_shared_file(bufnr)
  return vim.iter(vim.api.nvim_buf_get_lines(bufnr, 0, -1, false)):any(function(line)
    return vim.list_contains({ 'house_rule', 'term' }, line:match('^%s*%[%[([%w_]+)%]%]') or '')
  end)
end

--- A plugin such as jupytext may show a notebook as Markdown, and the server expects its JSON.
local function holds_json(bufnr)
  local start = vim.api.nvim_buf_get_lines(bufnr, 0, 1, false)[1]
  return vim.bo[bufnr].filetype == 'json' or start:match('^%s*{') ~= nil
end

function M.is_checked(bufnr)
  if vim.api.nvim_buf_get_name(bufnr):lower():match('%.ipynb$') then
    return holds_json(bufnr)
  end
  if vim.bo[bufnr].filetype == 'toml' and is_shared_file(bufnr) then
    return true
  end
  if vim.list_contains(M.config_filetypes, vim.bo[bufnr].filetype) then
    return vim.list_contains(config_names, vim.fs.basename(vim.api.nvim_buf_get_name(bufnr)))
  end
  return not vim.b[bufnr].deskcheck_rule_page
end

local function add_folder(client, path)
  local folder = { uri = vim.uri_from_fname(path), name = path }
  client.workspace_folders = client.workspace_folders or {}
  for _, known in ipairs(client.workspace_folders) do
    if known.uri == folder.uri then
      return
    end
  end
  table.insert(client.workspace_folders, folder)
  client:notify('workspace/didChangeWorkspaceFolders', { event = { added = { folder }, removed = {} } })
end

--- One server takes every project. With one for each root, a new deskcheck.toml would start a second,
--- and both would report on the same manuscript.
function M.share_server(client, config)
  if client.name ~= config.name or client:is_stopped() then
    return false
  end
  local root = config.root_dir
  if root and client.initialized then
    add_folder(client, root)
  elseif root then
    vim.api.nvim_create_autocmd('LspAttach', {
      callback = function(event)
        if event.data.client_id == client.id then
          add_folder(client, root)
          return true
        end
      end,
    })
  end
  return true
end

return M
