"""Publishing a study's ledger as a signed bundle, and the pages for cosigning and receipts."""
