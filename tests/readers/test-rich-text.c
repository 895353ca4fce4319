/* HTML mail as text and styles, and what may be handed to other programs. */

#include "archive/esp-hand-over.h"
#include "readers/esp-mail-module.h"

static EspRichText *
show_html (const char *html)
{
  g_autofree char *message = g_strconcat ("Subject: x\nContent-Type: text/html\n\n", html, NULL);

  return esp_mail_module_get (NULL)->show ((EspSlice){ message, message + strlen (message) }, NULL);
}

static void
test_text (void)
{
  static const char *const cases[][2] = {
    { "<head><title>No</title><style>p{}</style></head><p>One\n two<br>three</p><p>Four",
      "One two\nthree\n\nFour" },
    { "<script>if (a < b) run ()</script>un<b>broken</b> <i>word</i>", "unbroken word" },
    { "<div style='display:none'>Preview</div>a&nbsp;&amp; b&#146;s &euro;", "a & b’s €" },
    { "&check; a&lpar;b&rpar; &madeup; 1 < 2", "✓ a(b) &madeup; 1 < 2" },
    { "<ol start=3><li><p>a</p><ul><li>b</ul><li>c</ol>", "3. a\n\n  • b\n4. c" },
    { "Yes<blockquote>a<p>b</p><blockquote>c</blockquote></blockquote>",
      "Yes\n\n> a\n>\n> b\n>\n>> c" },
    { "<pre>a  b\n\n c</pre>", "a  b\n\n c" },
    { "<table><tr><th><th>B<tr><td><p>1</p><td><p>2</p></table>", "\tB\n1\t2" },
    { "<table><tr><td></td><td><p>a</p><p>b</p><td>c</table>", "a\n\nb\n\nc" },
    { "<meta charset=koi8-r>\xe4\xc1", "Да" },
    { "<html><body>a</body></html><p>footer", "a\n\nfooter" },
    { "<a href=x><img src='https://example.org/b.png' alt=Buy></a><img alt=spacer>", "Buy" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (EspRichText) rich = show_html (cases[i][0]);

      g_assert_cmpstr (rich->text, ==, cases[i][1]);
    }
}

static void
test_deep_nesting (void)
{
  g_autoptr (GString) html = g_string_new (NULL);
  g_autoptr (EspRichText) rich = NULL;

  for (int i = 0; i < 20000; i++)
    g_string_append (html, "<div>");
  rich = show_html (g_string_append (html, "bottom")->str);
  g_assert_cmpstr (rich->text, ==, "bottom");
}

static void
test_styles (void)
{
  static const struct
  {
    EspStyleType type;
    const char *text, *target;
  } expected[] = {
    { ESP_STYLE_HEADING, "Trip" },
    { ESP_STYLE_ITEM, "• See this" },
    { ESP_STYLE_LINK, "this", "https://example.org/?a&b" },
    { ESP_STYLE_EMPHASIS, "this" },
    { ESP_STYLE_IMAGE, "", "map@x" },
    { ESP_STYLE_TABLE, "a\tb\nc\td" },
  };
  g_autoptr (EspRichText) rich = show_html (
      "<h2>Trip</h2><b> </b><ul><li>See <a href='https://example.org/?a&amp;b'><em>this</em></a></ul>"
      "<img src='cid:map%40x'><img src='https://example.org/tracker.gif'>"
      "<table><tr><td><table><tr><td>a<td>b<tr><td>c<td>d</table></table>");

  g_assert_cmpuint (rich->styles->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < rich->styles->len; i++)
    {
      const EspStyle *style = &g_array_index (rich->styles, EspStyle, i);
      g_autofree char *text = g_strndup (rich->text + style->start, style->end - style->start);

      g_assert_cmpint (style->type, ==, expected[i].type);
      g_assert_cmpstr (text, ==, expected[i].text);
      g_assert_cmpstr (style->target, ==, expected[i].target);
    }
}

static void
test_attachment_names (void)
{
  static const char *const cases[][2] = {
    { "../../.bashrc", "bashrc" },
    { "C:\\Users\\a\\plan.pdf", "plan.pdf" },
    { "..", "attachment.pdf" },
    { NULL, "attachment.pdf" },
    { "bill\u202efdp.exe\u202c", "billfdp.exe" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = esp_attachment_make_name (cases[i][0], "application/pdf");

      g_assert_cmpstr (name, ==, cases[i][1]);
    }
}

static void
test_links (void)
{
  static const struct
  {
    const char *target, *host;
    gboolean opens;
  } cases[] = {
    { "HTTPS://Example.org/a", "example.org", TRUE },
    { "https://bank.example@other.example/", "other.example", TRUE },
    { "https://other.example\\@bank.example/", "other.example", TRUE },
    { "https://b\u0430nk.example/", "xn--bnk-6cd.example", TRUE },
    { "mailto:a@example.org?subject=Hi", NULL, TRUE },
    { "mailto:a@example.org?%61ttach=notes.txt", NULL, FALSE },
    { "file:///home/sam/notes.txt", NULL, FALSE },
    { "javascript:void(0)", NULL, FALSE },
    { "relative.html", NULL, FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (EspLink) link = esp_link_new (cases[i].target);

      g_assert_cmpstr (link->host, ==, cases[i].host);
      g_assert_cmpint (link->opens, ==, cases[i].opens);
      g_assert_true (g_str_is_ascii (link->address));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/readers/html/text", test_text);
  g_test_add_func ("/readers/html/deep-nesting", test_deep_nesting);
  g_test_add_func ("/readers/html/styles", test_styles);
  g_test_add_func ("/readers/mail/attachment-names", test_attachment_names);
  g_test_add_func ("/readers/mail/links", test_links);

  return g_test_run ();
}
