"""The sample: an archive of its own, whose new mail shows suggestions and reasons."""

import re

from support.cli import SOURCE_DIR, CliCase


class Sample(CliCase):
    def use_sample(self):
        self.env["ESPALIER_ARCHIVE"] = str(
            self.folder / ".local/share/espalier/sample/sample.espalier"
        )

    def test_it_leaves_the_owners_archive_alone_and_says_that_it_is_invented(self):
        self.assertIn("invented", self.cli("sample"))
        self.assertFalse(self.archive.exists())

    def test_twenty_are_left_to_review_and_nothing_is_left_to_undo(self):
        self.assertEqual(len(self.json("sample")), 20)
        self.use_sample()
        self.assertEqual((self.count(), self.count("is:described")), (144, 124))
        self.assertEqual(self.count("is:new -keyword:*"), 20)
        self.fails("undo")

    def test_suggestions_overlap_and_have_reasons(self):
        suggested = {item["title"]: item["suggested"] for item in self.json("sample")}
        hotel = suggested["Your reservation at Casa do Limoeiro"]
        self.assertEqual({one["keyword"] for one in hotel}, {"receipts", "tax", "travel/lisbon"})
        self.assertTrue(all(one["reasons"] for one in hotel))
        self.assertEqual(suggested["You are our lucky winner!!!"][0]["keyword"], "spam")

    def test_its_first_lattice_has_groups_that_overlap(self):
        self.cli("sample")
        self.use_sample()
        lower = [edge[1] for edge in self.json("lattice")[0]["edges"]]
        self.assertGreater(len(lower), len(set(lower)))

    def test_decisions_last_until_its_archive_is_deleted(self):
        self.cli("sample")
        self.use_sample()
        self.cli("tag", "--add", "family", "is:new from:ada")
        self.assertEqual(len(self.json("sample")), 19)
        for path in self.folder.glob("**/sample.espalier*"):
            path.unlink()
        self.assertEqual(len(self.json("sample")), 20)

    def test_every_domain_is_reserved(self):
        mail = "".join(path.read_text() for path in SOURCE_DIR.glob("data/sample/*.mbox"))
        hosts = re.findall(r"(?:@|://)[\w.-]+\.(\w+)", mail)
        self.assertEqual(set(hosts), {"example"})
