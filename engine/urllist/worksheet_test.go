package urllist

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/crawlwhy/crawlwhy/testdata/testkit"
)

// handWritten is a workbook with the given shared strings, and a sheet named 1, 2 and so on for each text.
func handWritten(shared string, sheets ...string) string {
	var listed, related string
	var members []string
	for i, sheet := range sheets {
		listed += fmt.Sprintf(`<sheet name="%[1]d" r:id="r%[1]d"/>`, i+1)
		related += fmt.Sprintf(`<Relationship Id="r%[1]d" Target="sheets/%[1]d.xml"/>`, i+1)
		members = append(members, fmt.Sprintf("xl/sheets/%d.xml", i+1), sheet)
	}
	return archived(append(members,
		"[Content_Types].xml", "<Types/>",
		"xl/workbook.xml", "<workbook><sheets>"+listed+"</sheets></workbook>",
		"xl/_rels/workbook.xml.rels", "<Relationships>"+related+"</Relationships>",
		"xl/sharedStrings.xml", "<sst>"+shared+"</sst>",
	)...)
}

func sheetOf(rows string) string { return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>" }

func textCell(text string) string { return `<c t="inlineStr"><is><t>` + text + `</t></is></c>` }

func TestEveryWayToStoreAText(t *testing.T) {
	const shared = `<si><t>/first</t></si><si/>
		<si> <r><rPr><b/></rPr><t>/ri</t></r> <r><t>ch</t></r> <rPh><t>sound</t></rPh> </si>`
	for _, c := range []struct{ cell, want string }{
		{`<c t="s"><v>0</v></c>`, "/first"},
		{`<c t="s"> <v> 2 </v> </c>`, "/rich"},
		{`<c t="inlineStr"><is><r><t>/in</t></r><r><t>line</t></r></is></c>`, "/inline"},
		{`<c t="str"><f>LOWER("/A")</f><v>/a</v></c>`, "/a"},
		{`<x:c t="inlineStr"><x:is><x:t>/prefixed</x:t></x:is></x:c>`, "/prefixed"},
		{textCell("/a?b&amp;c<![CDATA[&d]]>"), "/a?b&c&d"},
		{textCell("/caf_x00E9__x000D_"), "/café"},
		{textCell("/a_x005F_x0041_/_xyz_/_x"), "/a_x0041_/_xyz_/_x"},
	} {
		expectRead(t, handWritten(shared, sheetOf("<row>"+c.cell+"</row>")), Options{}, c.want, "")
	}
}

func TestRowsAndCellsKeepTheirPlaces(t *testing.T) {
	sheet := sheetOf(`<row r="2"><c r="B2" s="1"/>` + textCell("URL") + textCell("Clicks") + `</row>
		<row/>
		<row r="7"><c r="C7" t="str"><v>/a</v></c><c s="3"><v>1500</v></c><c r="XFD7" s="1"/></row>
		<row><c r="C8" t="s"><v>99</v></c><c><v>1</v></c></row>`)
	urls, weight, report, err := read(handWritten("", sheet), Options{})
	wantSkips := []Skip{{Row: 8, Cause: "has nothing in the column URL"}}
	if !slices.Equal(urls, []string{"/a"}) || weight != 1500 || !slices.Equal(report.Skips, wantSkips) {
		t.Errorf("got %q weighing %v, %+v, %v", urls, weight, report, err)
	}
}

func TestTheSheetWithTheMostURLsIsRead(t *testing.T) {
	rowOf := func(url string) string { return "<row>" + textCell(url) + "</row>" }
	book := handWritten("", "<chartsheet/>", sheetOf(rowOf("/x")), sheetOf(rowOf("/a")+rowOf("/b")), sheetOf(""))
	urls, _, report, err := read(book, Options{})
	if len(urls) != 2 || report.Sheet != "3" || !slices.Equal(report.UnreadSheets, []string{"2"}) {
		t.Errorf("got %q, %+v, %v", urls, report, err)
	}
	expectRead(t, book, Options{Sheet: "2"}, "/x", "")
}

func TestStartIsToldOnceAndOfTheSheetThatIsRead(t *testing.T) {
	t.Parallel()
	rowOf := func(url string) string { return "<row>" + textCell(url) + "</row>" }
	book := handWritten("", sheetOf(rowOf("/x")), sheetOf(rowOf("/a")+rowOf("/b")))
	var sheets []string
	start := func(report Report) { sheets = append(sheets, report.Sheet) }
	if _, _, _, err := read(book, Options{Start: start}); err != nil || !slices.Equal(sheets, []string{"2"}) {
		t.Errorf("told of the sheets %q, with error %v", sheets, err)
	}
}

func TestADamagedWorkbookIsRefused(t *testing.T) {
	t.Parallel()
	firstRow := "<row>" + textCell("/a") + "</row>"
	const checksumOffset = 16 // in a member's entry in the archive's directory
	wrongChecksum := []byte(handWritten("", sheetOf(""), sheetOf(firstRow)))
	wrongChecksum[strings.Index(string(wrongChecksum), "PK\x01\x02")+checksumOffset]++
	for _, c := range []struct{ book, says string }{
		{handWritten("", "<worksheet><sheetData>"+firstRow), "cut short"},
		{handWritten("", "<worksheet><sheetData>"+firstRow+"<row><c><v>/b"), "cut short"},
		{handWritten("<si><t>/a", sheetOf(firstRow)), "not a readable workbook"},
		{handWritten("", sheetOf(firstRow+`<row r="1048577"/>`)), "row number exceeds"},
		{handWritten("", sheetOf(firstRow+`<row><c r="XFE2"/></row>`)), "column number"},
		{handWritten("", sheetOf(firstRow+`<row><c r="2B"/></row>`)), `invalid cell name "2B"`},
		{handWritten("", sheetOf(firstRow+"<row>"+textCell(strings.Repeat("x", 2*maxRowSize)))), "has no end"},
		{string(wrongChecksum), "checksum"},
		{handWritten(""), "it lists no sheets"},
	} {
		if _, _, _, err := read(c.book, Options{}); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("want %q, got %v", c.says, err)
		}
	}
}

func TestAWorkbookLeavesNoTemporaryFile(t *testing.T) {
	folder := t.TempDir()
	testkit.SetTempFolder(t, folder)
	sheet := sheetOf(`<row><c t="s"><v>0</v></c></row>`)
	expectRead(t, handWritten("<si><t>/a</t></si>", sheet), Options{}, "/a", "")
	if _, _, _, err := read(handWritten("<si>", sheet), Options{}); err == nil {
		t.Error("a damaged workbook was read")
	}
	if left, err := os.ReadDir(folder); len(left) > 0 || err != nil {
		t.Errorf("got %v, %v", left, err)
	}
}

func TestAFormulaOutsideAnyCellIsIgnored(t *testing.T) {
	sheet := sheetOf(`<row><f>HYPERLINK("/b")</f>` + textCell("/a") + "</row>")
	expectRead(t, handWritten("", sheet), Options{}, "/a", "")
}
