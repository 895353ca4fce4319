#include "readers/esp-state-names.h"

#include <string.h>

#include "text/esp-tokenizer.h"

/* In each list, a line or two a language: English, French, German, Spanish, Portuguese, Italian,
 * Dutch, the Nordic ones, Polish, Czech, Turkish, Russian, Arabic, Japanese, Chinese, Korean. */
static const char *const lists[] = {
  [ESP_NAME_INBOX] = "inbox|"
                     "boîte de réception|courrier entrant|"
                     "posteingang|"
                     "recibidos|bandeja de entrada|"
                     "caixa de entrada|"
                     "posta in arrivo|"
                     "postvak in|"
                     "inkorg|inkorgen|indbakke|innboks|saapuneet|postilaatikko|"
                     "odebrane|skrzynka odbiorcza|"
                     "doručená pošta|"
                     "gelen kutusu|"
                     "входящие|"
                     "البريد الوارد|علبة الوارد|"
                     "受信トレイ|受信箱|"
                     "收件箱|收件匣|"
                     "받은편지함|받은 편지함",
  [ESP_NAME_STATE] = "unread|opened|"
                     "non lu|non lus|ouvert|ouverts|"
                     "ungelesen|geöffnet|"
                     "no leído|no leídos|abierto|abiertos|"
                     "não lida|não lidas|não lido|aberto|abertos|aberta|abertas|"
                     "da leggere|non letti|aperto|aperti|"
                     "ongelezen|geopend|"
                     "olästa|öppnade|ulæste|uleste|"
                     "nieprzeczytane|otwarte|"
                     "nepřečtené|otevřené|"
                     "okunmamış|okunmadı|açıldı|"
                     "непрочитанные|открытые|"
                     "غير مقروءة|تم فتحها|"
                     "未読|開封済み|"
                     "未读|未讀取|已打开|已開啟|"
                     "읽지않음|읽지 않음|열림",
  [ESP_NAME_TRASH] = "trash|bin|deleted|deleted items|deleted messages|"
                     "corbeille|éléments supprimés|"
                     "papierkorb|gelöschte elemente|gelöschte objekte|gelöscht|"
                     "papelera|elementos eliminados|"
                     "lixeira|itens excluídos|"
                     "cestino|posta eliminata|"
                     "prullenbak|verwijderde items|"
                     "papperskorg|papperskorgen|papirkurv|roskakori|"
                     "kosz|koš|çöp kutusu|"
                     "корзина|удаленные|"
                     "المهملات|سلة المهملات|العناصر المحذوفة|"
                     "ゴミ箱|ごみ箱|削除済みアイテム|已删除邮件|垃圾桶|휴지통",
  [ESP_NAME_PLACE] =
      "sent|sent mail|sent items|sent messages|draft|drafts|outbox|unsent messages|templates|"
      "archive|archives|archived|all mail|all documents|"
      "local folders|mail|e-mail|gmail|imapmail|maildir|mbox|takeout|cur|new|tmp|"
      "envoyé|envoyés|messages envoyés|éléments envoyés|brouillon|brouillons|boîte d'envoi|"
      "archivé|archivés|tous les messages|dossiers locaux|messagerie|"
      "gesendet|gesendete elemente|gesendete objekte|entwurf|entwürfe|postausgang|archiv|"
      "archiviert|alle nachrichten|lokale ordner|"
      "enviado|enviados|elementos enviados|borrador|borradores|bandeja de salida|archivo|"
      "archivado|archivados|correo|"
      "enviadas|itens enviados|e-mails enviados|rascunho|rascunhos|caixa de saída|arquivo|"
      "arquivado|arquivados|arquivadas|todos os e-mails|"
      "inviati|posta inviata|bozze|posta in uscita|archivio|archiviati|tutti i messaggi|posta|"
      "verzonden|verzonden items|verzonden berichten|concepten|postvak uit|archief|gearchiveerd|"
      "skickat|utkast|arkiv|arkiverade|sendt|sendte|kladder|lähetetyt|luonnokset|"
      "wysłane|wersje robocze|archiwum|zarchiwizowane|"
      "odeslané|odeslaná pošta|koncepty|archivováno|"
      "gönderilenler|gönderilmiş postalar|taslaklar|arşiv|arşivlendi|"
      "отправленные|черновики|исходящие|архив|в архиве|вся почта|почта|"
      "البريد المرسل|المرسلة|المسودات|الأرشيف|مؤرشفة|كل البريد|"
      "送信済み|送信済みメール|下書き|アーカイブ|アーカイブ済み|すべてのメール|メール|"
      "已发送|已发邮件|寄件備份|草稿|已归档|已封存|所有邮件|"
      "보낸편지함|보낸 편지함|임시보관함|보관됨|전체보관함",
  [ESP_NAME_GMAIL] = "important|starred|chat|chats|snoozed|scheduled|muted|"
                     "importants|suivis|messages suivis|favoris|en attente|"
                     "wichtig|markiert|zurückgestellt|"
                     "importante|importantes|destacado|destacados|pospuestos|"
                     "com estrela|adiados|importanti|speciali|belangrijk|met ster|"
                     "viktigt|stjärnmärkt|vigtig|viktig|tärkeät|"
                     "ważne|oznaczone gwiazdką|důležité|s hvězdičkou|önemli|yıldızlı|"
                     "важное|важные|помеченные|مهم|مهمة|مميزة بنجمة|"
                     "重要|スター付き|已加星标|已加星號|중요|중요편지함|별표편지함",
  [ESP_NAME_MONTH] =
      "january|february|march|april|may|june|july|august|september|october|november|december|"
      "jan|feb|mar|apr|jun|jul|aug|sep|sept|oct|nov|dec|q1|q2|q3|q4|"
      "janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre|"
      "januar|februar|märz|juni|juli|oktober|dezember|"
      "enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre",
};

/* The word before the name of one of Gmail's tabs. */
static const char categories[] = "category|catégorie|kategorie|categoría|categorie|kategori|"
                                 "kategoria|категория|الفئة|فئة|カテゴリ|类别|類別|카테고리";

static char *
fold (const char *name)
{
  g_autofree char *spaced = g_strdelimit (g_strdup (name), "_-:", ' ');

  return esp_text_fold (spaced);
}

static void
insert_list (GHashTable *roles, const char *list, const char *suffix, EspNameRole role)
{
  g_auto (GStrv) names = g_strsplit (list, "|", -1);

  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autofree char *folded = fold (names[i]);

      g_hash_table_insert (roles, g_strconcat (folded, suffix, NULL), GINT_TO_POINTER (role));
    }
}

/* From folded names to roles. A key that ends in a space stands for all that begin with it. */
static GHashTable *
get_roles (void)
{
  static GHashTable *roles;

  if (g_once_init_enter (&roles))
    {
      GHashTable *table = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

      for (gsize role = 0; role < G_N_ELEMENTS (lists); role++)
        insert_list (table, lists[role], "", role);
      insert_list (table, categories, " ", ESP_NAME_GMAIL);
      g_once_init_leave (&roles, table);
    }

  return roles;
}

EspNameRole
esp_name_get_role (const char *name)
{
  g_autofree char *folded = fold (name);
  char *space = strchr (folded, ' ');
  gpointer role;

  if (g_hash_table_lookup_extended (get_roles (), folded, NULL, &role))
    return GPOINTER_TO_INT (role);
  if (space == NULL)
    return ESP_NAME_OWN;

  space[1] = '\0';

  return g_hash_table_contains (get_roles (), folded) ? ESP_NAME_GMAIL : ESP_NAME_OWN;
}
