package message_test

import (
	"testing"

	"benchwatch/internal/message"
)

func TestExportKeepsCellsText(t *testing.T) {
	m := message.Message{Title: "Top *2*", Credits: message.Text("Data: Birds"), Blocks: []message.Block{
		{Table: &message.Table{
			Columns: []message.Column{{Name: "Model"}, {Name: "Move", Right: true, Drop: 1}},
			Rows:    [][]string{{"=SUM(A1)", "-1.5"}, {`a|b, "c"`, "+2"}, {"x;@y <b>"}},
		}},
		{Note: true, Lines: []message.Line{message.Text("† one publisher"), {{Text: "More: "}, {Text: "top 50", Code: true}}}},
	}}
	for format, want := range map[message.Format]string{
		message.CSV: "Model,Move\n'=SUM(A1),-1.5\n\"a|b, \"\"c\"\"\",'+2\nx;'@y <b>,\n",
		message.Markdown: "**Top \\*2\\***\n\n| Model | Move |\n| --- | --: |\n| =SUM(A1) | -1.5 |\n| a\\|b, \"c\" | +2 |\n| x;@y \\<b\\> |  |\n\n" +
			"† one publisher\n\nData: Birds\n",
	} {
		if got := m.Export(format); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", format, got, want)
		}
	}
	if got := message.Say("no table").Export(message.CSV); got != "" {
		t.Errorf("a message without a table gives %q", got)
	}
}
