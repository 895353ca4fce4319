#include "config.h"

#include "app/esp-word-offers.h"

#include "app/esp-format.h"
#include "app/esp-widgets.h"
#include "app/esp-wrap-box.h"
#include "archive/esp-archive-words.h"
#include "archive/esp-query-edit.h"

#include <glib/gi18n.h>

/* Together they fill about one line. */
#define RELATED_WORDS 5
#define OTHER_FORMS 3

struct _EspWordOffers
{
  EspPane parent_instance;

  EspWrapBox *box;
};

G_DEFINE_FINAL_TYPE (EspWordOffers, esp_word_offers, ESP_TYPE_PANE)

/* The other forms, then the related words. */
static gpointer
read_offers (EspArchive *archive, gpointer query, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) offers =
      esp_archive_find_other_forms (archive, query, OTHER_FORMS, cancellable, error);
  GPtrArray *related =
      offers != NULL
          ? esp_archive_find_related_words (archive, query, RELATED_WORDS, cancellable, error)
          : NULL;

  if (related == NULL)
    return NULL;

  g_ptr_array_extend_and_steal (offers, related);

  return g_steal_pointer (&offers);
}

/* @what says what a click does to the word; the name goes on with how many items that leaves. */
static GtkWidget *
build_button (const char *what, const EspFormula *query, guint count)
{
  g_autofree char *target = esp_formula_to_string (query);
  g_autofree char *items = esp_format_items (count);
  g_autofree char *name = g_strdup_printf (_ ("%s: %s"), what, items);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "tooltip-text", name, NULL);

  esp_widget_set_action (button, "win.search", target);
  esp_widget_set_name (button, name);

  return button;
}

static GtkWidget *
build_offer (const EspWordOffer *offer)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  g_autofree char *widen = g_strdup_printf (_ ("Widen to “%s”"), offer->word);
  GtkWidget *word, *wider = build_button (widen, offer->wider, offer->wider_count);

  gtk_widget_add_css_class (box, "linked");
  if (offer->narrower == NULL)
    word = wider;
  else
    {
      g_autofree char *narrow = g_strdup_printf (_ ("Narrow to “%s”"), offer->word);

      word = build_button (narrow, offer->narrower, offer->narrower_count);
      gtk_button_set_child (GTK_BUTTON (wider), gtk_image_new_from_icon_name ("list-add-symbolic"));
      gtk_widget_add_css_class (wider, "wider");
      gtk_box_append (GTK_BOX (box), wider);
    }
  gtk_button_set_child (GTK_BUTTON (word), esp_label_new (offer->word, NULL));
  gtk_box_prepend (GTK_BOX (box), word);

  return box;
}

static void
show_offers (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspWordOffers *self = owner;
  g_autoptr (GPtrArray) offers = result;
  const char *heading = NULL;

  esp_widget_clear (self->box);
  for (guint i = 0; i < offers->len; i++)
    {
      const EspWordOffer *offer = offers->pdata[i];
      const char *kind = offer->narrower == NULL ? _ ("Also find") : _ ("Related");

      if (g_strcmp0 (kind, heading) != 0)
        esp_wrap_box_append (self->box, esp_label_new (kind, "dim-label"));
      heading = kind;
      esp_wrap_box_append (self->box, build_offer (offer));
    }
  gtk_widget_set_visible (GTK_WIDGET (self->box), offers->len > 0);
}

static void
esp_word_offers_reload (EspPane *pane)
{
  static const EspJob job = { read_offers, show_offers, (GDestroyNotify) esp_formula_unref,
                              (GDestroyNotify) g_ptr_array_unref, ESP_LANE_LEISURE };
  EspFormula *query = esp_session_get_query (esp_pane_get_session (pane));
  EspWrapBox *box = ESP_WORD_OFFERS (pane)->box;

  if (!esp_query_has_words (query))
    {
      gtk_widget_set_visible (GTK_WIDGET (box), FALSE);
      return;
    }

  /* Its line is taken now, or the list would move from under the pointer when the words come. */
  if (!gtk_widget_get_visible (GTK_WIDGET (box)))
    {
      esp_widget_clear (box);
      esp_wrap_box_append (box, esp_label_new (_ ("Related"), "dim-label"));
      gtk_widget_set_visible (GTK_WIDGET (box), TRUE);
    }
  esp_pane_read (pane, &job, esp_formula_ref (query));
}

static void
esp_word_offers_class_init (EspWordOffersClass *klass)
{
  ESP_PANE_CLASS (klass)->reload = esp_word_offers_reload;
}

static void
esp_word_offers_init (EspWordOffers *self)
{
  self->box = g_object_new (ESP_TYPE_WRAP_BOX, "visible", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->box), "word-offers");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->box));
}

GtkWidget *
esp_word_offers_new (EspSession *session)
{
  GtkWidget *self =
      esp_pane_new (ESP_TYPE_WORD_OFFERS, session, ESP_DEPENDS_ON_OBJECTS | ESP_DEPENDS_ON_NOTES);

  esp_pane_watch (self, "query-changed", G_CALLBACK (esp_pane_reload));

  return self;
}
