// Package essential knows the names of what search needs although it gets no clicks: files that pages load, and the
// later pages of a list.
package essential

import "strings"

func setOf(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

// These are in small letters, with spaces between them.
const (
	RenderingExtensions = ".js .mjs .cjs .wasm .css .woff .woff2 .ttf .otf .eot"
	ImageExtensions     = ".jpg .jpeg .png .gif .webp .avif .svg .ico .bmp .tif .tiff .heic .jxl"
	PageParameters      = "page p pg paged pagenum pagenumber page_number page_num pageno page_no pageindex " +
		"currentpage product-page pagen_1 start offset limitstart seite pagina"
)

var (
	assetExtensions = setOf(RenderingExtensions + " " + ImageExtensions)
	pageParameters  = setOf(PageParameters)
	assetFolders    = setOf("product products catalog category categories files content cache view default " +
		"theme themes template templates module modules plugins shop public")
	assetParameters = setOf("q quality w h width height v ver version")
)

// IsAsset reports whether an extension, with its dot, is that of a script, a style, a font or an image.
func IsAsset(extension string) bool { return assetExtensions[strings.ToLower(extension)] }

// IsPagination reports whether a parameter's name is one that numbers the pages of a list.
func IsPagination(name string) bool { return pageParameters[strings.ToLower(name)] }

// IsOnAssetsToo reports whether images and scripts often have a parameter of this name, as in /a.jpg?w=600&q=75.
func IsOnAssetsToo(name string) bool { return assetParameters[strings.ToLower(name)] }

// IsInAssetPaths reports whether platforms keep images and scripts below a folder of this name, as in
// /media/catalog/product/.
func IsInAssetPaths(name string) bool { return assetFolders[strings.ToLower(name)] }
