// libtrepl: line editing on libedit, and Ctrl-C, for th's prompt. A process has one terminal, and so one editor.
#include <histedit.h>

#include <clocale>
#include <csignal>
#include <cstdio>

#include <lua.hpp>

namespace {

constexpr int promptArgument = 1, completerArgument = 2;
constexpr int historyLength = 10000;

lua_State* caller;  // libedit's callbacks and signal handlers take no context
bool cancelled;

const char* currentPrompt(EditLine* /*editor*/) { return lua_tostring(caller, promptArgument); }

unsigned char complete(EditLine* editor, int /*key*/) {
  const LineInfo* line = el_line(editor);
  const int top = lua_gettop(caller);
  lua_pushvalue(caller, completerArgument);
  lua_pushlstring(caller, line->buffer, line->cursor - line->buffer);
  unsigned char outcome = CC_ERROR;
  if (lua_pcall(caller, 1, 2, 0) == 0) {
    if (lua_isstring(caller, -2) && el_insertstr(editor, lua_tostring(caller, -2)) == 0) outcome = CC_REFRESH;
    if (lua_isstring(caller, -1)) {
      std::printf("\n%s\n", lua_tostring(caller, -1));
      outcome = CC_REDISPLAY;
    }
  }
  lua_settop(caller, top);
  return outcome;
}

unsigned char cancel(EditLine* /*editor*/, int /*key*/) {
  cancelled = true;
  return CC_EOF;
}

struct Terminal {
  Terminal() {
    std::setlocale(LC_CTYPE, "");  // or libedit would drop all but ASCII
    editor = el_init("th", stdin, stdout, stderr);
    HistEvent event;
    history(lines, &event, H_SETSIZE, historyLength);
    history(lines, &event, H_SETUNIQUE, 1);
    el_set(editor, EL_HIST, history, lines);
    el_set(editor, EL_PROMPT, currentPrompt);
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_ADDFN, "th-complete", "Complete a name", complete);
    el_set(editor, EL_ADDFN, "th-cancel", "Drop the line", cancel);
    el_set(editor, EL_SETTY, "-d", "-intr", nullptr);  // as a signal, Ctrl-C could fall between two reads
    constexpr const char* keys[][2] = {{"^I", "th-complete"},
                                       {"^C", "th-cancel"},
                                       {"^R", "em-inc-search-prev"},
                                       {"^W", "ed-delete-prev-word"},
                                       {"\\e[3~", "ed-delete-next-char"}};
    for (const auto& [key, command] : keys) el_set(editor, EL_BIND, key, command, nullptr);
    el_source(editor, nullptr);
  }

  EditLine* editor;
  History* lines = history_init();
};

const Terminal& terminal() {
  static const Terminal only;
  return only;
}

void raiseInterrupted(lua_State* L, lua_Debug* /*where*/) {
  lua_sethook(L, nullptr, 0, 0);
  luaL_error(L, "interrupted!");
}

// Compiled loops never call a hook, so a second Ctrl-C ends the process.
void catchOneInterrupt() {
  struct sigaction action{};
  action.sa_handler = [](int) { lua_sethook(caller, raiseInterrupted, LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT, 1); };
  action.sa_flags = int(SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
}

// (prompt, complete) gives a line, nil at the end of the input, or false after Ctrl-C. `complete` takes the text
// before the cursor, and gives what to insert and what to list; either may be nil.
int readLine(lua_State* L) {
  luaL_checkstring(L, promptArgument);
  luaL_checktype(L, completerArgument, LUA_TFUNCTION);
  caller = L;
  cancelled = false;
  el_set(terminal().editor, EL_PREP_TERM, 1);  // el_gets would do so only after showing the prompt
  int length = 0;
  const char* line = el_gets(terminal().editor, &length);
  catchOneInterrupt();
  cancelled ? lua_pushboolean(L, 0) : lua_pushstring(L, line);
  return 1;
}

int addToHistory(lua_State* L) {
  HistEvent event;
  history(terminal().lines, &event, H_ENTER, luaL_checkstring(L, 1));
  return 0;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] int luaopen_libtrepl(lua_State* L) {
  static constexpr luaL_Reg functions[] = {{"readLine", readLine}, {"addToHistory", addToHistory}, {nullptr, nullptr}};
  lua_newtable(L);
  luaL_setfuncs(L, functions, 0);
  return 1;
}
