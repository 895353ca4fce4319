#include "esp-fixture.h"

#include "store/esp-intake.h"
#include "store/esp-objects.h"

#include <glib/gstdio.h>
#include <string.h>

#define START_OF_2024 1704067200

EspFixture *
esp_fixture_new (void)
{
  EspFixture *self = g_new0 (EspFixture, 1);
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;

  self->folder = g_dir_make_tmp ("espalier-test-XXXXXX", &error);
  g_assert_no_error (error);
  path = g_build_filename (self->folder, "test.espalier", NULL);
  self->archive = esp_archive_open (path, &error);
  g_assert_no_error (error);

  return self;
}

static void
remove_tree (const char *path)
{
  g_autoptr (GDir) directory = g_dir_open (path, 0, NULL);
  const char *name;

  while (directory != NULL && (name = g_dir_read_name (directory)) != NULL)
    {
      g_autofree char *inner = g_build_filename (path, name, NULL);

      remove_tree (inner);
    }
  g_assert_no_errno (g_remove (path));
}

void
esp_fixture_free (EspFixture *self)
{
  esp_archive_unref (self->archive);
  remove_tree (self->folder);
  g_free (self->folder);
  g_free (self);
}

void
esp_fixture_add_records (EspFixture *self, GPtrArray *records)
{
  static const guint8 no_identity[ESP_IDENTITY_SIZE];
  g_autoptr (EspVisit) visit = esp_visit_edit (self->archive, NULL);
  g_autoptr (EspIntake) intake = esp_intake_new (visit->store);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < records->len; i++)
    {
      EspRecord *record = records->pdata[i];
      g_autoptr (EspPrepared) prepared = NULL;

      self->n_messages++;
      if (memcmp (record->identity, no_identity, ESP_IDENTITY_SIZE) == 0)
        memcpy (record->identity, &self->n_messages, sizeof self->n_messages);
      prepared = esp_prepared_new (record);
      esp_intake_add (intake, prepared);
    }
  esp_intake_flush (intake, FALSE);
  esp_visit_commit (visit, NULL, &error);
  g_assert_no_error (error);
}

static gint64
tag (EspFixture *self, const EspIdSet *objects, const EspTagging *tagging)
{
  g_autoptr (GError) error = NULL;
  EspOutcome outcome;

  esp_archive_tag (self->archive, objects, tagging, &outcome, &error);
  g_assert_no_error (error);

  return outcome.step;
}

guint32
esp_fixture_add_mail (EspFixture *self, const char *from, const char *to, const char *subject,
                      const char *body, const char *keywords)
{
  g_autoptr (GPtrArray) records = g_ptr_array_new ();
  g_autoptr (EspRecord) record = esp_record_new ();
  g_auto (GStrv) given = g_strsplit (keywords != NULL ? keywords : "", ",", -1);
  g_autoptr (EspIdSet) added = NULL;

  record->kind = g_strdup ("mail");
  record->title = g_strdup (subject);
  record->text = g_strdup (body);
  record->date = START_OF_2024 + self->n_messages * (G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND);
  esp_record_add_person (record->from, NULL, from);
  esp_record_add_person (record->to, NULL, to);
  g_ptr_array_add (records, record);
  esp_fixture_add_records (self, records);

  added = esp_id_set_new_single (self->n_messages);
  if (given[0] != NULL)
    tag (self, added, &(EspTagging){ .add = (const char *const *) given });

  return self->n_messages;
}

EspIdSet *
esp_fixture_select (EspFixture *self, const char *query)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspFormula) formula = esp_formula_parse (query, NULL, &error);
  EspIdSet *objects;

  g_assert_no_error (error);
  objects = esp_archive_select (self->archive, formula, NULL, &error);
  g_assert_no_error (error);

  return objects;
}

guint
esp_fixture_count (EspFixture *self, const char *query)
{
  g_autoptr (EspIdSet) objects = esp_fixture_select (self, query);

  return esp_id_set_count (objects);
}

gint64
esp_fixture_tag (EspFixture *self, const char *query, const char *change)
{
  g_autoptr (EspIdSet) objects = esp_fixture_select (self, query);
  const char *const keywords[] = { change + 1, NULL };

  return tag (self, objects,
              &(EspTagging){ *change == '+' ? keywords : NULL, *change == '-' ? keywords : NULL,
                             *change == '!' ? keywords : NULL });
}
