package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// prepareConsole gives Windows what the commands count on elsewhere: colour codes that are obeyed, and the user's
// language in LANG.
func prepareConsole() {
	for _, file := range []*os.File{os.Stdout, os.Stderr} {
		var mode uint32
		console := windows.Handle(file.Fd())
		if windows.GetConsoleMode(console, &mode) == nil &&
			windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) != nil {
			_ = os.Setenv("NO_COLOR", "1") // a legacy console would print the codes
		}
	}
	if languages, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME); len(languages) > 0 && os.Getenv("LANG") == "" {
		_ = os.Setenv("LANG", languages[0]) // without it, reports are in English
	}
}
